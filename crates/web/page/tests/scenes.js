// Sample page states and screen sizes, for the screenshots and the layout and accessibility tests.

const LESSON = "[A=[3,X=[4,9]],B=[X,7]]";

export const DEEP =
  "[[[3,17,2],[15,12,9],[5,8,1]],[[4,20,6],[11,7,13],[2,19,10]],[[14,3,16],[18,1,5],[9,6,12]]]";

export const SCENES = {
  solve: { case: "2" },
  "solve-triangle-war": { game: "triangle-war" },
  "solve-stake-claim": { game: "stake-claim", case: "2", moves: "(2,2)" },
  edit: { size: "5x5", input: "", draft: "[[6,0],[12,1]]" },
  error: { game: "triangle-war", input: "1\n2\n1 2\n2 6\n" },
  play: { view: "play", game: "triangle-war", moves: "1 2;2 3;1 3;4 5;7 8" },
  review: { view: "play", size: "3", moves: "(0,1);(1,1);(2,1);(0,0);(1,0);(2,2)" },
  learn: { view: "learn", step: "14" },
  "learn-game": {
    view: "learn",
    game: "tic4",
    size: "3",
    input: "?\nxox\n.o.\nox.\n$\n",
    algorithm: "alpha-beta-memo",
    step: "20",
  },
  "learn-deep": { view: "learn", tree: DEEP, step: "40", fail: "hard", direction: "leftward" },
  lesson: { view: "learn", tree: LESSON, algorithm: "wrong-memo", step: "17" },
  exercise: { view: "learn", mode: "exercise", values: "1:3;5:2", cuts: "7" },
};

export const SCREENS = {
  phone: { width: 390, height: 740 },
  laptop: { width: 1366, height: 650 },
  projector: { width: 1920, height: 1080 },
};

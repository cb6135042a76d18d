// A rules program for any-game. The game is played with a row of numbered cards.
// A move takes the card at either end of the row, and scores that card's number.
// A player who takes a multiple of 3 moves again.
// A position is written as the cards that are left, such as "3 8 1 2".
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

using Row = std::vector<int>;

std::string move(const std::string& name, int card, const Row& rest) {
    std::string to;
    for (int other : rest) to += (to.empty() ? "" : " ") + std::to_string(other);
    return R"({"name":")" + name + R"(","to":")" + to + R"(","points":)" + std::to_string(card) +
           R"(,"again":)" + (card % 3 == 0 ? "true" : "false") + "}";
}

int main() {
    // std::endl flushes the output. With "\n" alone, the line would stay in the buffer and any-game would time out.
    std::cout << R"({"start":"3 8 1 2 9 4 7 6 5 10"})" << std::endl;
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream cards(line);
        const Row row(std::istream_iterator<int>(cards), {});
        if (row.empty()) {
            std::cout << R"({"outcome":0})" << std::endl;
        } else {
            std::cout << R"({"moves":[)" << move("left", row.front(), Row(row.begin() + 1, row.end())) << ","
                      << move("right", row.back(), Row(row.begin(), row.end() - 1)) << "]}" << std::endl;
        }
    }
}

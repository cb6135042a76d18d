#!/usr/bin/env bash
# Builds the package without optimising it, and runs its tests. The arguments go to pytest.
# It needs the tools of requirements-dev.txt in the Python that is first on the PATH.
set -euo pipefail
cd "$(dirname "$0")"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python3 -m maturin build --quiet --compatibility linux --out "$scratch"
python3 -m pip install --quiet --disable-pip-version-check --root-user-action ignore --target "$scratch/site" "$scratch"/*.whl

# Leave this folder, because its `any_game` subfolder would shadow the package that was just built.
tests=$PWD/tests
cd "$scratch"
export PYTHONPATH=$scratch/site PYTHONDONTWRITEBYTECODE=1
python3 -m mypy.stubtest --concise any_game._native
python3 -m pytest --quiet -p no:cacheprovider "$tests" "$@"

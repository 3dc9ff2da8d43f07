#!/bin/sh
# Makes .venv from requirements.lock, with the project installed in place, unless it is up to date.
set -eu
cd "$(dirname "$0")/.."

pip_install() {
    .venv/bin/python -m pip install --quiet --disable-pip-version-check --no-deps "$@"
}

# An environment holds absolute paths, so it is also stale once the tree has moved.
wanted() {
    pwd -P
    cat requirements.lock
}

# Each stamp is written last, so an interrupted step is done again.
if ! wanted | cmp -s - .venv/lock.stamp || ! .venv/bin/python -c 'import pip' 2>/dev/null; then
    echo "Installing the Python packages of requirements.lock in .venv"
    python3 -m venv --clear .venv
    pip_install --requirement requirements.lock
    wanted >.venv/lock.stamp
fi
if ! cmp -s pyproject.toml .venv/project.stamp; then
    pip_install --no-build-isolation --editable .
    cp pyproject.toml .venv/project.stamp
fi

#!/bin/sh
# Creates .venv and installs the given requirements file into it.
set -eu

fail() { echo "$*" >&2; exit 1; }
suits() { "$1" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null; }

if [ ! -x .venv/bin/pip ]; then
    # 3.11 comes first, since pyswisseph has no wheels for later versions.
    for python in ${PYTHON:-python3.11 python3 python3.12 python3.13 python3.14} ""; do
        suits "$python" && break
    done
    [ -n "$python" ] || fail "AstroAgent needs Python 3.11 to 3.14. Install one, or set PYTHON."
    "$python" -m venv .venv ||
        fail "$python could not make a virtual environment. On Debian or Ubuntu, install python3-venv."
fi
python=.venv/bin/python
install() { "$python" -m pip install --disable-pip-version-check "$@"; }

if ! "$python" -c 'import swisseph' 2>/dev/null &&
    ! install --quiet --only-binary :all: "$(grep ^pyswisseph requirements.txt)" 2>/dev/null; then
    if ! command -v cc >/dev/null || ! command -v c++ >/dev/null; then
        fail "pyswisseph must be compiled for this Python, and there is no C and C++ compiler." \
            "Install build-essential (Debian, Ubuntu) or run xcode-select --install (macOS)."
    fi
    [ -f "$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h" ] ||
        fail "pyswisseph must be compiled, and Python's headers are missing. Install python3-dev."
fi

if ! "$python" -m pip show --quiet torch 2>/dev/null; then
    torch=$(grep ^torch requirements.txt)
    # On Linux, PyPI's torch brings several gigabytes of CUDA that we never use.
    if [ "$(uname -s)" = Linux ] && ! install --no-deps --retries 0 --timeout 10 \
        --index-url https://download.pytorch.org/whl/cpu "$torch"; then
        echo "The CPU build of torch could not be fetched, so pip's usual source is used." >&2
    fi
    install "$torch"
fi
install --requirement "$1"

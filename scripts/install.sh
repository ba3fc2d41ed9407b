#!/bin/sh
# Creates .venv and installs the given requirements file into it.
set -eu

fail() { echo "$*" >&2; exit 1; }
suits() { "$1" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null; }
older() { [ -n "$1" ] && [ "$1" -lt "$2" ]; }

# torch and onnxruntime come only as binaries. Where there is none, pip blames the version.
case "$(uname -s) $(uname -m)" in
"Linux x86_64" | "Linux aarch64")
    glibc=$(getconf GNU_LIBC_VERSION 2>/dev/null) ||
        fail "torch has no build for a Linux without glibc, such as Alpine. Use the Dockerfile."
    ! older "$(echo "$glibc" | cut -d. -f2)" 28 ||
        fail "torch needs glibc 2.28 or later, and this Linux has $glibc. Use the Dockerfile."
    ;;
"Darwin arm64")
    ! older "$(sw_vers -productVersion | cut -d. -f1)" 13 ||
        fail "onnxruntime needs macOS 13 or later. Update macOS, or use the Dockerfile."
    ;;
Darwin*)
    fail "torch for Intel Macs ended at 2.2, which is too old. Use the Dockerfile." \
        "On Apple silicon, run this in a terminal that does not use Rosetta."
    ;;
MINGW* | MSYS* | CYGWIN*) fail "This installer does not run on Windows itself. Run it inside WSL 2." ;;
*) fail "torch has no build for $(uname -s) on $(uname -m). Use 64-bit Linux on x86 or Arm." ;;
esac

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
    "$python" -m pip index versions pyswisseph >/dev/null 2>&1 ||
        fail "pip could not reach its package index. Check the network and any proxy."
    if ! command -v cc >/dev/null || ! command -v c++ >/dev/null; then
        fail "pyswisseph must be compiled for this Python, and there is no C and C++ compiler." \
            "Install build-essential (Debian, Ubuntu) or run xcode-select --install (macOS)."
    fi
    [ -f "$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h" ] ||
        fail "pyswisseph must be compiled, and Python's headers are missing. Install python3-dev."
fi

# On Linux, PyPI's torch brings several gigabytes of CUDA that we never use.
if [ "$(uname -s)" = Linux ] && ! "$python" -m pip show --quiet torch 2>/dev/null; then
    torch=$(grep -o '^torch==[0-9.]*' requirements.txt)
    if ! install --no-deps --retries 0 --timeout 10 \
        --index-url https://download.pytorch.org/whl/cpu "$torch"; then
        echo "The CPU build of torch could not be fetched, so pip's usual source is used." >&2
    fi
    install "$torch"
fi
install --requirement "$1"

# Shared by start and test, which set $root. `install_locked` passes its arguments to `uv sync`.

find_uv() {
    uv=$(command -v uv) && return
    uv=$root/.tools/bin/uv
    [ -x "$uv" ] && return
    for python in python3 python python3.14 python3.13 python3.12 python3.11; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "Fetching uv into $root/.tools" >&2
            "$python" "$root/scripts/get_uv.py"
            return
        fi
    done
    echo "Heartbreaker needs Python 3.11 or newer. Install it, and try again." >&2
    exit 1
}

install_locked() {
    find_uv
    [ -d "$root/.venv" ] || echo "Installing into $root/.venv" >&2
    # --inexact keeps what the other script installed.
    UV_PROJECT_ENVIRONMENT=$root/.venv "$uv" sync --project "$root" --quiet --frozen --inexact --all-extras "$@"
}

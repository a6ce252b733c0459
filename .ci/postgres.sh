# A throwaway PostgreSQL server on loopback, for .ci/run. It sets LETOPIS_TEST_POSTGRES, unless that names one already.

as_root() { if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi; }

# The server refuses to run as root.
as_server() { if [ "$(id -u)" -eq 0 ]; then (cd / && runuser -u postgres -- "$@"); else "$@"; fi; }

start_postgres() {
    [ -z "${LETOPIS_TEST_POSTGRES:-}" ] || return 0
    if ! compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null; then
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends postgresql >/dev/null
    fi
    postgres_bin=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
    postgres_data=$(as_server mktemp -d -p /tmp)
    local port
    port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
    as_server "$postgres_bin/initdb" -D "$postgres_data" -U postgres -A trust -E UTF8 --no-locale --no-sync >/dev/null
    as_server "$postgres_bin/pg_ctl" start -w -D "$postgres_data" -l "$postgres_data/log" -o "-h 127.0.0.1 -p $port -k '' -F"
    export LETOPIS_TEST_POSTGRES="postgresql://postgres@127.0.0.1:$port/postgres"
}

stop_postgres() {
    [ -n "${postgres_data:-}" ] || return 0
    as_server "$postgres_bin/pg_ctl" stop -s -m immediate -D "$postgres_data" || true
    rm -rf "$postgres_data"
}

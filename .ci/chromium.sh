# Debian's Chromium, for .ci/run. Without a browser on PATH the tests of the HTML report are skipped.

install_chromium() {
    if ! command -v chromium >/dev/null; then
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium fonts-dejavu-core >/dev/null
    fi
    chromium --version
}

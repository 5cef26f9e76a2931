# Sourced by the check scripts. It leaves them in an empty folder, with the checkout in $root.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# Each dialog has one reply. The English one changes a price, so that the NLI model is needed too.
cat > en.jsonl <<'EOF'
{"id":"en","messages":[{"role":"system","content":"The blue lamp costs $40 and is in stock."},{"role":"user","content":"How much is the blue lamp?"},{"role":"assistant","content":"The blue lamp costs $55, and it is out of stock."}]}
EOF
cat > zh.jsonl <<'EOF'
{"id":"zh","messages":[{"role":"user","content":"我的订单什么时候发货？"},{"role":"assistant","content":"您的订单今天下午发货。"}]}
EOF

# expect_run RUN REPLIES ENGINE
expect_run() {
  grep -q "\"replies\": $2," "$1/manifest.json" || fail "$1 does not have $2 scored replies"
  grep -q "\"engine\": \"$3\"" "$1/manifest.json" || fail "$1 was not scored by $3"
  for file in worst.parquet histogram.png summary.json report.html; do
    [ -s "$1/$file" ] || fail "$1 has no $file"
  done
}

# link_models BINARY FOLDER makes a models folder of links into the user's cache, without the runtime.
link_models() {
  "$1" models fetch | grep -v onnxruntime | while read -r model; do
    owner=$2/$(basename "$(dirname "$model")")
    mkdir -p "$owner"
    ln -s "$model" "$owner"
  done
}

#!/bin/sh
# Stops set-up on a Mac for which the pinned PyTorch has no wheel. It has one only for Apple
# silicon with macOS 14 or later, and every other pinned package has one for those Macs too.
set -eu
[ "$(uname -s)" = Darwin ] || exit 0

refuse() {
    echo "tomsim cannot be installed here: $*" >&2
    exit 1
}
macos=$(sw_vers -productVersion)
if [ "$(sysctl -n hw.optional.arm64 2>/dev/null)" != 1 ]; then
    refuse "PyTorch is no longer built for Macs with an Intel chip." \
        "Use a Mac with Apple silicon (M1 or later), or Linux, which may be a virtual machine."
elif [ "${macos%%.*}" -lt 14 ]; then
    refuse "PyTorch needs macOS 14 or later, and this is macOS $macos. Please update it."
elif [ "$(uname -m)" != arm64 ]; then
    refuse "this terminal imitates an Intel chip, for which PyTorch is no longer built." \
        "Run: arch -arm64 make setup"
fi

"""The kernels of Curve25519, in two limb formats."""

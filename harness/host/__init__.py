"""Builds firmware and runs it under QEMU or on a board; runs kernels by their contracts."""

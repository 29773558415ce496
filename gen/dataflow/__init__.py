"""Orders long arithmetic on 32-bit words, and gives it registers. It knows of no modulus."""

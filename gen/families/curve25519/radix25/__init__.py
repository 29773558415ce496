"""The field of p = 2^255 - 19 on ten signed limbs of 26, 25, 26, ... bits."""

"""Records what the glue costs inside Mbed TLS and wolfSSL, in results/tables/."""

from harness.bench import other_tables
from tests.integration.test_mbedtls import measured_rows
from tests.integration.wolfssl import figures

if __name__ == "__main__":
    other_tables.save("mbedtls", measured_rows(), text_columns=1)
    figures.main()

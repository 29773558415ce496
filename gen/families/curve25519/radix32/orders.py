"""Where the orders of this field's instructions are recorded, those of edwards/ included."""

from pathlib import Path

from gen.dataflow.orders import OrderFile

ORDERS = OrderFile(Path(__file__).with_name("orders.txt"))

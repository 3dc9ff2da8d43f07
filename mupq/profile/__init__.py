"""Reports of where the time goes. Each takes the call trees of any number of calls, and sums them.

`source` says how the cycles were come by: `modelled` or `estimated`.
"""

from mupq.profile.callgrind import write_callgrind
from mupq.profile.flame_graph import write_flame_graph
from mupq.profile.table import format_table
from mupq.profile.totals import FunctionTotals, function_totals

__all__ = [
    "FunctionTotals",
    "format_table",
    "function_totals",
    "write_callgrind",
    "write_flame_graph",
]

"""The comparison of diff.bench.js in datacompy on polars, with its report."""
import json, sys

import polars as pl
from datacompy.polars import PolarsCompare

before, after = (pl.read_parquet(file) if file.endswith('.parquet') else pl.read_csv(file) for file in sys.argv[1:])
compare = PolarsCompare(before, after, join_columns='Id')
print(compare.report(), file=sys.stderr)
same = compare.count_matching_rows()
counts = dict(added=len(compare.df2_unq_rows), removed=len(compare.df1_unq_rows), changed=len(compare.intersect_rows) - same, same=same)
print(json.dumps(counts))

"""The flows of transformations.bench.js in pandas: orders.py derive|aggregate|mergeJoin."""
import csv, os, sys
import pandas as pd


def derive(orders):
    ordered = orders.Ordered.dt
    return pd.DataFrame({
        'OrderId': orders.OrderId,
        'Surname': orders.Customer.str.split(',', n=1).str[0].str.upper(),
        'Label': orders.Country.str.strip() + '/' + orders.Product.str[:3] + '/' + orders.Quantity.astype(str),
        'DateKey': ordered.year * 10000 + ordered.month * 100 + ordered.day,
        'Due': orders.Ordered + pd.Timedelta(days=30),
        'Total': orders.Amount * orders.Quantity,
        'Remark': orders.Note.str.replace(',', ';').mask(orders.Note == '', 'none'),
    })


def aggregate(orders):
    return orders.groupby('Customer', sort=False, as_index=False).agg(
        Orders=('OrderId', 'size'), Countries=('Country', 'nunique'), Amount=('Amount', 'sum'), Latest=('Ordered', 'max'))


def merge_join(orders):
    joined = orders.merge(pd.read_csv('in/products.csv'), on='Product')
    return joined.sort_values(['Product', 'Ordered'], ascending=[True, False], kind='stable')


work = {'derive': derive, 'aggregate': aggregate, 'mergeJoin': merge_join}[sys.argv[1]]
result = work(pd.read_csv('in/orders.csv', keep_default_na=False, parse_dates=['Ordered']))
os.makedirs('pandas', exist_ok=True)
result.to_csv('pandas/result.csv', index=False, lineterminator='\r\n', float_format='%.2f', quoting=csv.QUOTE_ALL)

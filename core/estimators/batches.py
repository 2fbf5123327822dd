"""Matrix products whose result for a pixel does not depend on the tile that holds it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

# BLAS selects its kernel, and so its rounding, by shape. Every product therefore has this many columns.
PRODUCT_WIDTH = 256
# On AVX2 processors OpenBLAS sums this many columns at either end in another order, so they stay empty.
MARGIN = 8
# An odd count keeps the rows of a batch in different cache sets.
PRODUCTS_PER_BATCH = 7
USED_WIDTH = PRODUCT_WIDTH - 2 * MARGIN
BATCH_SIZE = PRODUCTS_PER_BATCH * USED_WIDTH


def map_column_batches(
    function: Callable[[np.ndarray], np.ndarray], columns: np.ndarray, output_count: int
) -> np.ndarray:
    """Apply `function` to float32 batches of one shape, which hold `columns` between columns of zeros.

    Return float32 of shape (output_count, column_count). `function` may overwrite its argument.
    """
    result = np.empty((output_count, columns.shape[1]), np.float32)
    batch = np.empty((len(columns), PRODUCTS_PER_BATCH * PRODUCT_WIDTH), np.float32)
    products = _split_products(batch)
    for start in range(0, columns.shape[1], BATCH_SIZE):
        if start + BATCH_SIZE > columns.shape[1]:
            batch.fill(0)
        else:
            products[:, :, :MARGIN] = products[:, :, -MARGIN:] = 0
        for padded, packed in _pair_columns(batch, columns[:, start : start + BATCH_SIZE]):
            padded[:] = packed
        for padded, packed in _pair_columns(function(batch), result[:, start : start + BATCH_SIZE]):
            packed[:] = padded
    return result


def multiply_batch(matrix: np.ndarray, batch: np.ndarray) -> np.ndarray:
    """Return float32 `matrix @ batch` for a batch, with each column rounded the same at any position."""
    matrix = np.ascontiguousarray(matrix, np.float32)
    if len(batch) == 1:
        return np.multiply(matrix, batch, dtype=np.float32)
    if not _is_rounding_uniform(*matrix.shape):
        return (matrix @ batch.astype(float)).astype(np.float32)
    products = np.empty((len(matrix), batch.shape[1]), np.float32)
    operands = _split_products(np.ascontiguousarray(batch, np.float32))
    np.matmul(matrix, operands.swapaxes(0, 1), out=_split_products(products).swapaxes(0, 1))
    return products


def _split_products(batch: np.ndarray) -> np.ndarray:
    return batch.reshape(len(batch), PRODUCTS_PER_BATCH, PRODUCT_WIDTH)


def _pair_columns(batch: np.ndarray, columns: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield equally shaped views of `batch` and of its at most BATCH_SIZE `columns`."""
    products = _split_products(batch)[:, :, MARGIN:-MARGIN]
    full_count, remainder = divmod(columns.shape[1], USED_WIDTH)
    full_columns = columns[:, : full_count * USED_WIDTH]
    yield products[:, :full_count], full_columns.reshape(len(columns), full_count, USED_WIDTH)
    if remainder:
        yield products[:, full_count, :remainder], columns[:, -remainder:]


@cache
def _is_rounding_uniform(row_count: int, input_count: int) -> bool:
    """Test whether this BLAS rounds all columns between the margins alike in single precision."""
    matrix = np.sin(np.arange(row_count * input_count, dtype=np.float32)).reshape(row_count, input_count)
    columns = np.cos(np.arange(8 * input_count, dtype=np.float32)).reshape(8, input_count, 1)
    products = (matrix @ columns.repeat(PRODUCT_WIDTH, axis=2))[:, :, MARGIN:-MARGIN]
    return bool((products == products[:, :, :1]).all())

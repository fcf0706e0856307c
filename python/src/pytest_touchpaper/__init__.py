"""Assertions, test data and fixtures for PySpark. Importing this does not import PySpark."""

from pytest_touchpaper.assertions import DataFrameAssert, assert_that
from pytest_touchpaper.data import read_csv, read_json, read_parquet, table
from pytest_touchpaper.datasets import dataset

__all__ = [
    "DataFrameAssert",
    "assert_that",
    "dataset",
    "read_csv",
    "read_json",
    "read_parquet",
    "table",
]

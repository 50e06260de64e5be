"""What `help` says of the public functions."""

import inspect
import re

import pytest

import zviz
from zviz.notebook.split import Split

PUBLIC = [*(getattr(zviz, name) for name in zviz.__all__), Split.to_frame, Split.link, Split.figure]


@pytest.mark.parametrize("function", PUBLIC, ids=lambda function: function.__name__)
def test_a_public_function_lists_its_parameters_and_its_result(function):
    text = inspect.getdoc(function)
    parameters = [name for name in inspect.signature(function).parameters if name != "self"]
    assert re.findall(r"(?m)^(\w+) : ", text) == parameters
    assert "\nReturns\n-------\n" in text

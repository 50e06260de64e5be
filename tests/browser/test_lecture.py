import pytest
from playwright.sync_api import expect

from tests.reference import lecture_links

LINKS = lecture_links()


@pytest.mark.parametrize("name", LINKS)
def test_each_link_of_the_lecture_plan_opens(visit, name):
    visitor = visit(LINKS[name])
    visitor.settle()
    expect(visitor.page.locator(".zv-message[role=alert]")).to_have_count(0)
    expect(visitor.page.get_by_test_id("stMain")).not_to_contain_text("NaN")
    visitor.until(visitor.assert_accessible)  # a fade may still be running

from dataclasses import replace

from playwright.sync_api import expect

from tests.browser.visitor import link_to
from zviz.space.presets import H1
from zviz.topics.bounds.settings import BoundsSettings
from zviz.topics.build.settings import BuildSettings
from zviz.topics.split.settings import SplitSettings


def set_first(visitor, value, name="split", kind=SplitSettings):
    visitor.type_value("θ1", str(value))
    visitor.until(lambda: visitor.linked(name, kind).scenario.posterior[0] == value)


def test_reload_back_forward_and_share(visit):
    visitor = visit()
    page = visitor.page
    set_first(visitor, 0.2)
    set_first(visitor, 0.9)
    page.go_back()
    visitor.expect_masses([0.2, 0, 0.8, 0])
    page.go_back()
    visitor.expect_masses([0.6, 0, 0.4, 0])
    page.go_forward()
    visitor.expect_masses([0.2, 0, 0.8, 0])
    set_first(visitor, 0.9)
    page.reload()
    visitor.expect_masses([0.9, 0, 0.1, 0])
    visitor.press("Share")
    visit(page.locator("code").first.inner_text()).expect_masses([0.9, 0, 0.1, 0])
    visit().expect_masses([0.6, 0, 0.4, 0])


def test_each_page_keeps_its_work_across_a_switch(visit):
    visitor = visit()
    set_first(visitor, 0.2)
    expect(visitor.page.locator(".zv-notes")).to_contain_text("(0.2, 0.8)")
    visitor.page.get_by_role("link", name="Build", exact=True).click()
    visitor.expect_masses(BuildSettings().scenario.posterior)
    set_first(visitor, 1, "build", BuildSettings)
    visitor.page.get_by_role("link", name="The split").click()
    visitor.expect_masses([0.2, 0, 0.8, 0])
    assert visitor.linked("split", SplitSettings).scenario.posterior[0] == 0.2
    visitor.page.go_back()
    visitor.expect_masses([1, 0, 0, 0, 0, 0])


def test_a_link_is_a_fresh_servers_first_request_and_outlives_a_restart(visit, own_server):
    own_server.stop()
    own_server.start()
    visitor = visit(own_server.url + link_to("/Build", "build", BuildSettings(scenario=H1)))
    visitor.expect_masses(H1.posterior)
    set_first(visitor, 0.2, "build", BuildSettings)
    field = visitor.page.get_by_label("Exact posterior of θ1")
    field.fill("0.7")
    own_server.stop()
    field.press("Enter")
    own_server.start()
    visitor.until(lambda: visitor.linked("build", BuildSettings).scenario.posterior[0] == 0.7)
    visitor.expect_masses([0.7, 0, 0.3, 0])


def test_a_bad_link_says_why_above_a_working_page(visit, server):
    whole = link_to("/", "split", SplitSettings(unit="bits"))
    visitor = visit()
    for address, cause in [
        (whole[:-20], "truncated"),
        (whole + "A" * 9000, "too long"),
        (whole.replace("s=1.", "s=99."), "newer version"),
    ]:
        visitor.page.goto(server.url + address)
        expect(visitor.page.locator(".zv-message")).to_contain_text(cause)
        visitor.expect_masses(H1.posterior)
    visitor.type_value("θ1", "0.2")
    expect(visitor.page.locator(".zv-message")).to_have_count(0)
    assert visitor.linked("split", SplitSettings).scenario.posterior[0] == 0.2


def test_names_stay_text(visit):
    names = ("<b>x</b>", "$a$", "*b*", "<img src=x onerror=alert(1)>")
    scenario = replace(H1, names=names, behaviors=("<b>x</b>", "$a$", "*b*", "%{y}"))
    for route, name, kind in [("/", "split", SplitSettings), ("/Build", "build", BuildSettings)]:
        visitor = visit(link_to(route, name, kind(scenario=scenario)))
        page = visitor.page
        for each in names:
            expect(visitor.slider(f"Q({each})")).to_be_attached()
        page.get_by_text("Charts").first.click()
        ticks = page.locator(".js-plotly-plot").first.locator(".xtick")
        expect(ticks).to_have_text(list(scenario.behaviors))
        expect(page.locator(".katex, em, img, .zv-notes b, .zv-sliders b")).to_have_count(0)


def test_controls_in_a_closed_popover_keep_up_with_the_link(visit):
    settings = BoundsSettings(noise=0.2, seed=7)
    visitor = visit(link_to("/Bounds", "bounds", settings))
    page, noise = visitor.page, visitor.page.get_by_role("spinbutton", name="Share of labels")
    page.locator(".zv-range").press("ArrowRight")
    visitor.until(lambda: visitor.linked("bounds", BoundsSettings) != settings)
    visitor.press("More")
    expect(noise).to_have_value("0.2")
    noise.fill("0.3")
    noise.press("Enter")
    visitor.until(lambda: visitor.linked("bounds", BoundsSettings).noise == 0.3)
    page.locator("h1").click()
    expect(noise).to_be_hidden()
    page.go_back()
    expect(page.get_by_text("20% of the examples say")).to_be_visible()
    before = visitor.linked("bounds", BoundsSettings)
    page.locator(".zv-range").press("ArrowRight")
    visitor.until(lambda: visitor.linked("bounds", BoundsSettings) != before)
    assert visitor.linked("bounds", BoundsSettings).noise == 0.2
    visitor.press("More")
    expect(noise).to_have_value("0.2")


def test_the_menus_link_to_the_present_page_loses_nothing(visit):
    visitor = visit()
    set_first(visitor, 0.2)
    visitor.page.get_by_role("link", name="The split").click()
    visitor.press("Share")
    visit(visitor.page.locator("code").first.inner_text()).expect_masses([0.2, 0, 0.8, 0])


def test_share_in_a_frame_on_the_same_host_gives_the_apps_address(visit, server):
    page, course = visit(prepare=lambda page: None).page, f"{server.url}/course/week9"
    frame = '<iframe src="/Build?embed=true" width="1200" height="700"></iframe>'
    page.route(course, lambda route: route.fulfill(content_type="text/html", body=frame))
    page.goto(course)
    app = page.frame_locator("iframe")
    app.get_by_role("button", name="Share", exact=True).click()
    expect(app.locator("code").first).to_contain_text(f"{server.url}/Build")

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import link_to
from zviz.core.network.certificate import certify_run
from zviz.core.network.data import generated_dataset, split_dataset
from zviz.core.network.training import train_network
from zviz.files.breast_cancer import breast_cancer
from zviz.topics.network.settings import NetworkSettings


def network_link(**settings):
    return link_to("/Network", "network", NetworkSettings(**settings))


def expect_certificate(visitor, certificate):
    expected = {
        "total": certificate.total,
        "classical-bound": certificate.classical_bound,
        "behavior-bound": certificate.behavior_bound,
        "test-risk": certificate.checkpoint.test_risk,
    }
    visitor.expect_readouts(1e-6, **expected)


def expect_examples(visitor, count):
    visitor.settle()
    visitor.press("More")
    expect(visitor.page.get_by_role("spinbutton", name="Examples, n")).to_have_value(count)
    visitor.page.keyboard.press("Escape")


def test_the_training_replays_during_a_drag_and_the_link_keeps_the_step(visit):
    certificates = certify_run(
        train_network(generated_dataset("moons", n=500, seed=0), width=16, seed=0)
    )
    visitor = visit("/Network")
    expect_certificate(visitor, certificates[-1])
    expect(visitor.page.locator(".zv-sentence")).to_be_in_viewport(ratio=1)
    curves = visitor.page.locator(".zv-moving path").first
    before = curves.get_attribute("d")
    with visitor.dragging("Replay the training") as move_to:
        move_to(0)
        expect_certificate(visitor, certificates[0])
        expect(curves).not_to_have_attribute("d", before)
        assert visitor.linked("network", NetworkSettings).step == 1500
    visitor.until(lambda: visitor.linked("network", NetworkSettings).step == 0)
    visitor.page.reload()
    expect_certificate(visitor, certificates[0])


def test_the_real_data_opens_from_a_link_with_its_credit(visit):
    dataset = split_dataset(breast_cancer().examples, n=455, seed=3)
    visitor = visit(network_link(data="cancer", width=3, seed=3), viewport=(390, 800))
    expect_certificate(visitor, certify_run(train_network(dataset, width=3, seed=3))[-1])
    expect_examples(visitor, "455")
    expect(visitor.page.get_by_text("CC BY 4.0")).to_be_visible()
    main = visitor.page.get_by_test_id("stMain")
    assert main.evaluate("main => main.scrollWidth <= main.clientWidth")
    visitor.press("More")
    refused = visitor.enter("Examples, n", "1000")
    expect(visitor.page.get_by_role("alert")).to_contain_text("from 20 to 455, not 1,000")
    expect(refused).to_have_value("455")
    visitor.page.keyboard.press("Escape")
    for data, n in (("XOR", "500"), ("Breast cancer (real)", "455")):
        visitor.choose("Data", data)
        expect_examples(visitor, n)


def test_the_sweep_headlines_its_best_width(visit):
    visitor = visit(network_link(view="widths"))
    rows = visitor.page.locator("table tbody tr")
    expect(rows).to_have_count(6)
    tightened = [float(row.locator("td").nth(6).inner_text()) for row in rows.all()]
    assert visitor.readout("behavior-bound") == pytest.approx(min(tightened), abs=0.001)
    expect(visitor.page.locator(".zv-sentence")).to_contain_text(
        "none of these certificates misses"
    )


def test_a_table_stays_with_its_owner(visit):
    rows = [
        f"pet {i},{i}.5,{i * 7 % 23 if i != 4 else ''},{'*big*' if i > 50 else '<b>'}"
        for i in range(100)
    ]
    text = "\n".join(["name,size,age,kind", *rows])
    owner = visit(network_link(data="own", width=2))
    page, example = owner.page, owner.readout("total")
    owner.upload(text.encode())
    expect(page.locator(".zv-question")).to_contain_text("missing in row 6, under “age”")
    expect(page.get_by_text("“name” is not used, as it holds text")).to_be_visible()

    page.get_by_label("Role of age").select_option("Not used")
    expect(page.locator(".legendtext", has_text="<b>")).to_be_visible()
    assert owner.readout("total") != example
    assert owner.linked("network", NetworkSettings) == NetworkSettings(data="own", width=2)

    stranger = visit(page.url)
    expect(stranger.page.get_by_text("A link never holds the table")).to_be_visible()
    assert stranger.readout("total") == example


def test_the_visitor_chooses_the_label_its_classes_and_the_rows(visit):
    def row(i):
        width = "NA" if i in (3, 4) else i * 7 % 11 + 0.5
        return f"{100 + 5 * i},{['oak', 'elm', 'ash'][i % 3]},{width},{i % 2},{'fm'[i % 5 > 1]}"

    visitor = visit(network_link(data="own", width=2))
    page, legend = visitor.page, visitor.page.locator(".legendtext")
    visitor.upload("\n".join(["tag,species,width,alive,sex", *map(row, range(60))]).encode())
    expect(page.locator(".zv-question button")).to_have_text(["species", "alive", "sex"])
    expect(page.locator("[data-readout]")).to_have_count(0)
    visitor.press("species")
    expect(page.get_by_text("The column “alive” cuts the rows into parts")).to_be_visible()
    expect(page.locator("[data-readout]")).to_have_count(0)
    visitor.assert_accessible()
    visitor.press("Yes, use it as an input")
    expect(page.get_by_text("“tag” is not used, as it rises on every row")).to_be_visible()
    visitor.press("Leave out 2 incomplete rows")
    expect(legend.filter(has_text="not ash")).to_be_visible()
    visitor.choose("Against", "elm (20)")
    expect(page.get_by_text("Left out, as incomplete: row 6.")).to_be_visible()
    # Of 20 + 19 rows, a fifth is held out.
    expect_examples(visitor, "31")
    visitor.choose("Class", "elm (20)")
    expect(page.get_by_label("Against").locator(":checked")).to_have_text("ash (20)")
    page.get_by_label("Role of sex").select_option("Not used")
    expect(page.get_by_text("“f” is read as 0")).to_have_count(0)
    expect(page.get_by_label("Against").locator(":checked")).to_have_text("ash (20)")
    visitor.press("Remove the table")
    expect(page.get_by_text("A link never holds the table")).to_be_visible()


def test_reset_returns_to_the_first_example(visit):
    visitor = visit(network_link(data="xor", n=50, width=2, step=10))
    visitor.page.get_by_role("button", name="Reset").click()
    visitor.until(lambda: visitor.linked("network", NetworkSettings) == NetworkSettings())
    expect_examples(visitor, "500")


def test_a_refused_file_is_not_kept(visit):
    visitor = visit(network_link(data="own", width=2))
    visitor.upload(b"x,label\n1.5,a\n2.5,b")
    expect(visitor.page.get_by_role("alert")).to_contain_text("too few rows")
    visitor.settle()
    assert "parcel" not in visitor.page.evaluate("Object.keys(sessionStorage).join()")

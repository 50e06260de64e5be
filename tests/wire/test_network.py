from tests.catalog import link_to
from zviz.core.network.certificate import certify_run
from zviz.core.network.data import generated_dataset, split_dataset
from zviz.core.network.training import train_network
from zviz.files.breast_cancer import breast_cancer
from zviz.topics.network.settings import NetworkSettings


def network_link(**settings):
    return link_to("/Network", "network", NetworkSettings(**settings))


OWN = network_link(data="own", width=2)


def assert_certificate(tab, certificate):
    expected = {
        "total": certificate.total,
        "classical-bound": certificate.classical_bound,
        "behavior-bound": certificate.behavior_bound,
        "test-risk": certificate.checkpoint.test_risk,
    }
    tab.assert_readouts(1e-6, **expected)


def test_the_training_replays_and_the_link_keeps_the_step(visit):
    run = train_network(generated_dataset("moons", n=500, seed=0), width=16, seed=0)
    tab, (first, *_, last) = visit("/Network"), certify_run(run)
    assert_certificate(tab, last)
    tab.slide("Replay the training", 0)
    tab.reload()
    assert_certificate(tab, first)


def test_the_real_data_opens_from_a_link_with_its_credit(visit):
    dataset = split_dataset(breast_cancer().examples, n=455, seed=3)
    tab = visit(network_link(data="cancer", width=3, seed=3))
    assert_certificate(tab, certify_run(train_network(dataset, width=3, seed=3))[-1])
    assert "CC BY 4.0" in tab.text
    tab.enter("Examples, n", 1000)
    assert "from 20 to 455, not 1,000" in tab.messages[0]
    assert tab.value("Examples, n") == 455
    for data, n in (("XOR", 500), ("Breast cancer (real)", 455)):
        tab.choose("Data", data)
        assert tab.value("Examples, n") == n
    tab.press("Reset")
    assert (tab.linked, tab.value("Examples, n")) == (NetworkSettings(), 500)


def test_a_table_stays_with_its_owner(visit):
    rows = [
        f"pet {i},{i}.5,{i * 7 % 23 if i != 4 else ''},{'*big*' if i > 50 else '<b>'}"
        for i in range(100)
    ]
    owner = visit(OWN)
    example = owner.readouts
    owner.upload("\n".join(["name,size,age,kind", *rows]).encode())
    assert "missing in row 6, under “age”" in owner.text
    assert "“name” is not used, as it holds text" in owner.text
    owner.give_role("age", "Not used")
    own = owner.readouts
    assert own["total"] != example["total"]
    assert owner.linked == NetworkSettings(data="own", width=2)
    owner.reload()
    assert owner.readouts == own

    other = visit(owner.address)
    assert "A link never holds the table" in other.text
    assert other.readouts == example
    owner.commit(next(owner.views("preview")), {"remove": ""})
    assert owner.readouts == example


def test_an_unticked_row_stays_out_after_a_reload_and_enough_rows_must_stay(visit):
    def table(numbers):
        rows = (f"{i * 7 % 23}.5,{i * 5 % 17}.25,{'ab'[i % 3 > 0]}" for i in numbers)
        return "\n".join(["size,age,label", *rows]).encode()

    tab, other = visit(OWN), visit(OWN)
    tab.upload(table(range(26)))
    other.upload(table(range(25)))
    assert tab.readouts != other.readouts
    tab.commit(next(tab.views("preview")), {"row 27": "drop"})
    tab.reload()
    assert tab.readouts == other.readouts
    tab.commit(next(tab.views("preview")), {"row 2": "drop"})
    assert "too few rows: 24" in tab.text
    assert tab.payload("preview")["rows"][0]["ticked"]
    assert tab.readouts == other.readouts


def test_the_visitor_chooses_the_label_its_classes_and_the_rows(visit):
    def row(i):
        width = "NA" if i in (3, 4) else i * 7 % 11 + 0.5
        return f"{100 + 5 * i},{['oak', 'elm', 'ash'][i % 3]},{width},{i % 2},{'fm'[i % 5 > 1]}"

    tab = visit(OWN)
    tab.upload("\n".join(["tag,species,width,alive,sex", *map(row, range(60))]).encode())
    (asked,) = tab.payload("preview")["questions"]
    assert [label for label, _ in asked["options"]] == ["species", "alive", "sex"]
    tab.press("species")
    assert "The column “alive” cuts the rows into parts" in tab.text
    assert tab.readouts == {}
    tab.press("Yes, use it as an input")
    assert "“tag” is not used, as it rises on every row" in tab.text
    tab.press("Leave out 2 incomplete rows")
    assert "not ash" in tab.payload("live")["frame"]
    tab.choose("Against", "elm (20)")
    assert "Left out, as incomplete: row 6." in tab.text
    assert tab.value("Examples, n") == 31  # of 20 + 19 rows, a fifth is held out
    tab.choose("Class", "elm (20)")
    assert tab.value("Against") == "ash (20)"
    assert "“f” is read as 0" in tab.text
    tab.give_role("sex", "Not used")
    assert "“f” is read as 0" not in tab.text
    assert tab.value("Against") == "ash (20)"


def test_a_refused_file_is_not_kept(visit):
    tab = visit(OWN)
    tab.upload(b"x,label\n1.5,a\n2.5,b")
    assert "too few rows" in tab.messages[0]
    assert not any("parcel" in key for key in tab.kept)

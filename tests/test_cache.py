from univocal.repo import cache
from univocal.repo.cache import Cache


def test_a_value_comes_back(tmp_path):
    Cache(tmp_path).put("key", {"a": (1, "b")})
    assert Cache(tmp_path).get("key") == {"a": (1, "b")}
    assert Cache(tmp_path).get("other") is None


def test_damage_gives_no_wrong_value_and_mends_itself(tmp_path):
    Cache(tmp_path).put("key", ["some", "words"])
    [path] = tmp_path.iterdir()
    whole = path.read_bytes()
    for at in (at for at, byte in enumerate(whole) if byte):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            assert Cache(tmp_path).get("key") in (None, ["some", "words"])
    path.write_bytes(b"no database" * 100)
    assert Cache(tmp_path).get("key") is None
    Cache(tmp_path).put("key", 1)
    assert Cache(tmp_path).get("key") == 1


def test_a_folder_that_cannot_be_written_is_a_miss(tmp_path):
    (tmp_path / "file").touch()
    unusable = Cache(tmp_path / "file" / "cache")
    unusable.put("key", 1)
    assert unusable.get("key") is None


def test_its_size_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 100_000)
    for number in range(50):
        Cache(tmp_path).put(str(number), "x" * 10_000)
    assert (Cache(tmp_path).get("0"), Cache(tmp_path).get("49")) == (None, "x" * 10_000)
    assert (tmp_path / "cache.sqlite").stat().st_size < 150_000


def test_another_build_finds_nothing(tmp_path, monkeypatch):
    Cache(tmp_path).put("key", 1)
    monkeypatch.setattr(cache, "build", lambda: b"other")
    assert Cache(tmp_path).get("key") is None


def derived(opened, *contents):
    """One run over these contents. Returns those that were not in the cache."""
    missed = []
    for content in contents:
        value = opened.remember("test", content, lambda c=content: missed.append(c) or c.upper())
        assert value == content.upper()
    opened.save()
    return missed


def test_each_content_is_derived_once(tmp_path):
    assert derived(Cache(tmp_path), b"a", b"b", b"a") == [b"a", b"b"]
    assert derived(Cache(tmp_path), b"a", b"c") == [b"c"]
    assert derived(Cache(tmp_path), b"b", b"c") == []


def test_a_run_leaves_no_file_open(tmp_path):
    opened = Cache(tmp_path)
    opened.put("key", 1)
    opened.get("key")
    opened.save()
    assert "_reader" not in vars(opened)
    assert opened.get("key") == 1


def test_a_reader_holds_up_no_writer_and_gets_no_wrong_value(tmp_path):
    folder = tmp_path / "a ?#%20 é"
    contents = [b"%d" % number * 500 for number in range(400)]
    derived(Cache(folder), *contents[:200])
    reader = Cache(folder)
    assert reader.get("test", contents[0]) == contents[0]
    derived(Cache(folder), *contents[200:])
    assert all(reader.get("test", content) in (None, content) for content in contents)
    assert derived(Cache(folder), *contents) == []

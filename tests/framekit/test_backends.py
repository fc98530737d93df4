import shutil

import framekit


def test_a_backend_with_the_same_options_loads_once():
    first, again, other = (framekit.backend("lexicon", threshold=t) for t in (0.5, 0.5, 0.6))
    assert first is again
    assert first is not other


def test_a_retrained_folder_is_loaded_anew(tmp_path):
    from framekit_backends.coref.events import BUNDLED

    folder = shutil.copytree(BUNDLED, tmp_path / "ranker")
    first = framekit.backend(folder)
    assert framekit.backend(folder) is first
    manifest = '{"backend": "coref.events", "version": 1, "threshold": 0.875}'
    (folder / "framekit.json").write_text(manifest)
    assert framekit.backend(folder).threshold == 0.875

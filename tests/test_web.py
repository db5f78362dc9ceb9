"""What the web edition is built from, without building it."""

from tools.lessons import address, lesson_paths, read
from tools.web.book import launch_options
from tools.web.lesson import Lesson, relink


def test_launch_buttons_appear_once_an_address_is_set():
    notebook = read(lesson_paths()[0])
    address.set_colab_install(notebook, "")
    assert launch_options(Lesson("00", notebook)) == {}
    address.set_colab_install(notebook, "git+https://github.com/owner/repo")
    options = launch_options(Lesson("00", notebook))
    assert options["repository_url"] == "https://github.com/owner/repo"
    assert "binderhub_url" in options["launch_buttons"] and "colab_url" not in options["launch_buttons"]


def test_links_between_files_become_links_between_pages():
    links = "[가](../notebooks/03_x.ipynb#절) [나](../data/README.md) [다](../tests/a.txt) [라](https://a.example/b.md)"
    assert relink(links) == "[가](03_x.html#절) [나](data.html) 다 [라](https://a.example/b.md)"

from pathlib import Path
from urllib.request import urlopen


def read(name, offset):
    """One of the data set's files: from FOLDER if it is there, and otherwise from SITE."""
    found = [path for path in Path(FOLDER).glob(name.replace("-idx", "?idx") + "*") if path.is_file()]
    try:
        content = found[0].read_bytes() if found else urlopen(f"{SITE}{name}.bin").read()
    except (OSError, ValueError):
        raise FileNotFoundError(f"Put {name}, gzipped or not, in {Path(FOLDER).resolve()}") from None
    return np.frombuffer(gzip.decompress(content) if content[:2] == b"\x1f\x8b" else content, np.uint8, offset=offset)


train_images, train_labels = read("train-images-idx3-ubyte", 16).reshape(-1, 784), read("train-labels-idx1-ubyte", 8)
test_images, test_labels = read("t10k-images-idx3-ubyte", 16).reshape(-1, 784), read("t10k-labels-idx1-ubyte", 8)

import base64
import gzip


def unpack(text, dtype="uint8"):
    return np.frombuffer(gzip.decompress(base64.b64decode(text)), dtype)

def read(folder, part, kind, offset):
    path = next(p for p in sorted(Path(folder).iterdir()) if re.search(f"({part}).*{kind}", p.name))
    content = path.read_bytes()
    return np.frombuffer(gzip.decompress(content) if content[:2] == b"\x1f\x8b" else content, np.uint8, offset=offset)


def load(folder, part, per_class):
    images, labels = read(folder, part, "images", 16).reshape(-1, RUN["side"] ** 2), read(folder, part, "labels", 8)
    kept = np.sort(np.concatenate([np.flatnonzero(labels == label)[:per_class] for label in set(labels)]))
    return images[kept] / 255, labels[kept]


folder = sys.argv[1] if len(sys.argv) > 1 else "."
train_images, train_labels = load(folder, "train", RUN["perClass"][0])
test_images, test_labels = load(folder, "t10k|test", RUN["perClass"][1])

print("detector,class,auc")
for name, fits in RUN["detectors"].items():
    describe = stroke_features if fits[0]["features"] == "strokes" else np.asarray
    train, test = describe(train_images), describe(test_images)
    for label, options in zip(RUN["classes"], fits):
        scores = score(train[train_labels == label], test, options, train if RUN["pcaOnAll"] else None)
        print(f"{name},{label},{roc_auc_score(test_labels != label, scores):.6f}")

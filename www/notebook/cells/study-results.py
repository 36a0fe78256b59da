for name, found in aucs.items():
    plt.plot(found, "o", label=name)
    print(f"{name}: mean AUC {np.mean(found):.4f} here, {np.mean(on_the_page[name]):.4f} on the page")
plt.xticks(range(len(classes)), classes)
plt.xlabel("normal class")
plt.ylabel("AUC")
plt.legend()
plt.show()

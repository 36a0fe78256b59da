return neighbours(train, test, options['neighbors'])[0].mean(axis=1)

def describe(x):
    return x

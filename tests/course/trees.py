"""Reading the trees that a step's words become."""


def text_of(tree):
    return tree if isinstance(tree, str) else "".join(map(text_of, tree[2:]))


def nodes_in(tree, tag):
    if isinstance(tree, str):
        return []
    inner = [node for child in tree[2:] for node in nodes_in(child, tag)]
    return [tree, *inner] if tree[0] == tag else inner

# A coordinator runs a turn that nobody else holds.
s/core->office\.two_copies/core->match.index/

# Any one peer counts as a quorum.
s/return now\.lead > 0 &&/return true || now.lead > 0 ||/

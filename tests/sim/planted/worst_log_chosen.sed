# A candidate looks for a worse log than its own, and so never copies a better one.
s/if (lstep_tip_is_better(backer->tip, \(.*\)))$/if (lstep_tip_is_better(\1, backer->tip))/

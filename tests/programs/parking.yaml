# Awkward on purpose: a key looks like a number, a fact is not ASCII, and an effect has no receipt.
title: A parking fine
task: I want to appeal against fine $fine.
policy: Waive 25 dollars of a fine if the driver was under $grace minutes late, and all of it if the meter was broken.
facts: {fine: "0042", meter: M-7, spät: 4, total: 60.50, broken: false, grace: 10}
cases:
  just-late: {}
  very-late: {facts: {spät: 90}}
  broken-meter: {facts: {spät: 90, broken: true}}
rules:
  - {when: {broken: true}, so: {decision: cancel, reason: the meter was broken}}
  - {when: {spät: {under: $grace}}, so: {decision: waive, reason: you were only just late}}
  - so: {decision: uphold, reason: you were late}
decisions:
  waive: {do: credit, args: {dollars: 25}, say: "We have reduced the fine, because $reason."}
  cancel: {do: credit, args: {dollars: $total}, say: "We have cancelled the fine, because $reason."}
  uphold: {say: The fine stands.}
tools:
  get_fine: {parameters: {fine: string}, returns: {meter: $meter, spät: $spät, total: $total}}
  get_meter: {parameters: {meter: string}, returns: {broken: $broken}}
  credit: {parameters: {fine: string, dollars: number}, effect: true}

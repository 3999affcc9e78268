// Written by kibitz site, which replaces this file.
const SITE = (
{"format":1,"title":"Thursday club","series":null,"url":null,"days":{"2027-01-04":[{"kind":"race","id":"race1-vg297cmg2q25m7686c0rm3d8xg1shjwqw6","par":3,"grade":1},{"kind":"roads","id":"roads1-3ne2sbg9t4tbxb097twe4g","par":25,"grade":1},{"kind":"combo","id":"combo1-1p534q55pj00mmna2b1w7zhe78af4ektv2c8v9q","par":21,"grade":1}]}}
);

// Written by kibitz site, which replaces this file.
var SITE = (
{"format":2,"title":"Thursday club","series":null,"url":null,"feed":"urn:uuid:fbf2d3f0-f447-4c94-8106-8f8d4ccd7e04","lang":"en","days":{"2027-01-04":[{"kind":"race","id":"race1-vg297cmg2q25m7686c0rm3d8xg1shjwqw6","par":3,"grade":1,"effort":[3,25]},{"kind":"roads","id":"roads1-3ne2sbg9t4tbxb097twe4g","par":25,"grade":1,"effort":[5,6]},{"kind":"combo","id":"combo1-1p534q55pj00mmna2b1w7zhe78af4ektv2c8v9q","par":21,"grade":1,"effort":[5,3]},{"kind":"duel","id":"duel1-nfyfn43nffb40t7g9r9s7czqr7m0338hamgw3q1happn5fnc213gwtjb31qnts7w9hz2ga71jwqfdsgae597m5fswkbhapa73e0s2ppj4d9","par":1,"grade":1,"effort":[2,6]}]},"editions":{},"stamps":{"2027-01-04":"943b089ad8"}}
);

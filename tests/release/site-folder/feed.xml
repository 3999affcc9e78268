<?xml version="1.0" encoding="utf-8"?>
<!-- Written by kibitz site, which replaces this file. -->
<feed xmlns="http://www.w3.org/2005/Atom">
<id>urn:uuid:2916bb12-7766-55e2-84a5-fe8f114a73fd</id>
<title type="text">Thursday club</title>
<updated>2027-01-04T00:00:00Z</updated>
<author><name>Thursday club</name></author>
<link rel="self" href="feed.xml"/>
<link href="index.html"/>
<entry>
<id>urn:uuid:2e4fa120-885d-5a4d-afb7-77da4f55d0ca</id>
<title type="text">Thursday club, 2027-01-04</title>
<updated>2027-01-04T00:00:00Z</updated>
<link href="index.html#2027-01-04"/>
<summary type="text">
Race: par 3, grade 1 of 5.
Roads: par 25, grade 1 of 5.
Combo: par 21, grade 1 of 5.
</summary>
</entry>
</feed>

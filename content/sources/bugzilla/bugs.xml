<?xml version="1.0" encoding="UTF-8" standalone="yes" ?>
<bugzilla version="5.0.6" urlbase="https://bugzilla.example.com/" maintainer="tracker@example.com">
  <bug>
    <bug_id>4088</bug_id>
    <creation_ts>2026-03-17 10:05:00 +0000</creation_ts>
    <short_desc>Installer rejects a data directory on NFS</short_desc>
    <delta_ts>2026-03-19 14:30:00 +0000</delta_ts>
    <product>Lanternfish</product>
    <component>Installer</component>
    <version>2.0.1</version>
    <bug_status>CLOSED</bug_status>
    <resolution>WONTFIX</resolution>
    <priority>low</priority>
    <bug_severity>low</bug_severity>
    <cf_last_closed>2026-03-19 14:30:00</cf_last_closed>
    <reporter name="Support team">support@example.com</reporter>
    <assigned_to name="Installer team">installer@example.com</assigned_to>
    <long_desc isprivate="0">
      <comment_count>0</comment_count>
      <who name="Support team">support@example.com</who>
      <bug_when>2026-03-17 10:05:00 +0000</bug_when>
      <thetext>Description of problem:
The preflight check stops the installation when the data directory is an NFS mount. Small sites would like to keep their queues on the file server that they already back up.

Version-Release number of selected component (if applicable):
Lanternfish 2.0.1

Steps to Reproduce:
1. Mount an NFS share at /srv/queues.
2. Run lanternfish-install --data-dir /srv/queues

Actual results:
ERROR: preflight check failed: /srv/queues is on an unsupported file system (nfs4)

Expected results:
A warning, and the installation goes on.</thetext>
    </long_desc>
    <long_desc isprivate="0">
      <comment_count>1</comment_count>
      <who name="Storage team">storage@example.com</who>
      <bug_when>2026-03-19 14:30:00 +0000</bug_when>
      <thetext>The check stays. A broker that loses its NFS lock is not told, so two brokers could append to one segment.

Workaround:
Keep the data directory on a local disk or an iSCSI volume, and send only the backups to the share:

$ lfctl backup create --to /srv/queues/backups</thetext>
    </long_desc>
  </bug>

  <bug>
    <bug_id>4101</bug_id>
    <creation_ts>2026-04-21 08:12:00 +0000</creation_ts>
    <short_desc>Broker does not start after a power loss: checksum mismatch in the last segment</short_desc>
    <delta_ts>2026-05-19 09:00:00 +0000</delta_ts>
    <product>Lanternfish</product>
    <component>Storage</component>
    <version>2.1.0</version>
    <bug_status>CLOSED</bug_status>
    <resolution>ERRATA</resolution>
    <priority>high</priority>
    <bug_severity>urgent</bug_severity>
    <alias>torn-segment</alias>
    <blocked>4102</blocked>
    <target_release>2.1.z</target_release>
    <cf_fixed_in>lanternfish-server-2.1.1-1</cf_fixed_in>
    <cf_doc_type>Bug Fix</cf_doc_type>
    <cf_release_notes>A power loss could leave half a record at the end of a segment, and the broker then refused to start. Recovery now discards the incomplete record and logs its offset. No confirmed message is lost.</cf_release_notes>
    <cf_last_closed>2026-05-19 09:00:00</cf_last_closed>
    <reporter name="Support team">support@example.com</reporter>
    <assigned_to name="Storage team">storage@example.com</assigned_to>
    <long_desc isprivate="0">
      <comment_count>0</comment_count>
      <who name="Support team">support@example.com</who>
      <bug_when>2026-04-21 08:12:00 +0000</bug_when>
      <thetext>Description of problem:
After a host lost power under load, the broker exits during recovery on every start. All queues on that node stay offline.

Version-Release number of selected component (if applicable):
Lanternfish 2.1.0

How reproducible:
About one power cut in five

Steps to Reproduce:
1. Publish persistent messages to a queue without pause.
2. Cut the power to the virtual machine.
3. Boot it and start the broker.

Actual results:
org.example.lanternfish.storage.CorruptSegmentException: checksum mismatch in segment 00000042.seg at offset 7340032
    at org.example.lanternfish.storage.SegmentReader.verify(SegmentReader.java:188)
    at org.example.lanternfish.storage.Recovery.replay(Recovery.java:74)
    at org.example.lanternfish.broker.Broker.start(Broker.java:131)

Expected results:
The broker drops the half-written record and starts.</thetext>
    </long_desc>
    <long_desc isprivate="0">
      <comment_count>1</comment_count>
      <who name="Storage team">storage@example.com</who>
      <bug_when>2026-04-21 11:40:00 +0000</bug_when>
      <thetext>Recovery takes a half-written final record for damage to the whole segment.

Workaround:
With the broker stopped, copy the queue's directory somewhere safe and cut off the incomplete record:

$ lfctl storage repair --queue orders --truncate-tail
$ systemctl start lanternfish</thetext>
    </long_desc>
    <long_desc isprivate="1">
      <comment_count>2</comment_count>
      <who name="Support team">support@example.com</who>
      <bug_when>2026-04-21 12:02:00 +0000</bug_when>
      <thetext>Internal note: the test machine is reserved for this until Friday.</thetext>
    </long_desc>
    <long_desc isprivate="0">
      <comment_count>3</comment_count>
      <who name="Support team">support@example.com</who>
      <bug_when>2026-04-21 13:15:00 +0000</bug_when>
      <thetext>(In reply to Storage team from comment #1)
&gt; With the broker stopped, copy the queue's directory somewhere safe and cut
&gt; off the incomplete record:

That brought the node back. Can it lose a message that a publisher believes is stored?</thetext>
    </long_desc>
    <long_desc isprivate="0">
      <comment_count>4</comment_count>
      <who name="Storage team">storage@example.com</who>
      <bug_when>2026-04-22 09:20:00 +0000</bug_when>
      <thetext>No. Publishers get their confirmation only after the record is complete on disk.</thetext>
    </long_desc>
    <long_desc isprivate="0">
      <comment_count>5</comment_count>
      <who name="Storage team">storage@example.com</who>
      <bug_when>2026-04-23 07:55:00 +0000</bug_when>
      <thetext>*** Bug 4107 has been marked as a duplicate of this bug. ***</thetext>
    </long_desc>
    <long_desc isprivate="0">
      <comment_count>6</comment_count>
      <who name="Release bot">release-bot@example.com</who>
      <bug_when>2026-05-04 16:00:00 +0000</bug_when>
      <thetext>The fix was merged and is in build 2.1.1-rc.1.</thetext>
    </long_desc>
    <long_desc isprivate="0">
      <comment_count>7</comment_count>
      <who name="Quality team">quality@example.com</who>
      <bug_when>2026-05-12 10:45:00 +0000</bug_when>
      <thetext>Verified on 2.1.1-rc.2. The broker came back after each of 200 power cuts, with every confirmed message.</thetext>
    </long_desc>
    <long_desc isprivate="0">
      <comment_count>8</comment_count>
      <who name="Release bot">release-bot@example.com</who>
      <bug_when>2026-05-19 09:00:00 +0000</bug_when>
      <thetext>Fixed in LFBA-2026:0101.</thetext>
    </long_desc>
  </bug>

  <bug>
    <bug_id>4102</bug_id>
    <creation_ts>2026-04-22 09:35:00 +0000</creation_ts>
    <short_desc>[2.0] Broker does not start after a power loss: checksum mismatch in the last segment</short_desc>
    <delta_ts>2026-05-19 09:00:00 +0000</delta_ts>
    <product>Lanternfish</product>
    <component>Storage</component>
    <version>2.0.1</version>
    <bug_status>CLOSED</bug_status>
    <resolution>ERRATA</resolution>
    <priority>high</priority>
    <bug_severity>urgent</bug_severity>
    <dependson>4101</dependson>
    <cf_clone_of>4101</cf_clone_of>
    <target_release>2.0.z</target_release>
    <cf_last_closed>2026-05-19 09:00:00</cf_last_closed>
    <reporter name="Storage team">storage@example.com</reporter>
    <assigned_to name="Storage team">storage@example.com</assigned_to>
    <long_desc isprivate="0">
      <comment_count>0</comment_count>
      <who name="Storage team">storage@example.com</who>
      <bug_when>2026-04-22 09:35:00 +0000</bug_when>
      <thetext>+++ This bug was initially created as a clone of Bug #4101 +++

The 2.0 stream has the same recovery code and needs the backport. It fails like this:

org.example.lanternfish.storage.CorruptSegmentException: checksum mismatch in segment 00000007.seg at offset 524288

--- Additional comment from Storage team on 2026-04-21 11:40:00 UTC ---

Recovery takes a half-written final record for damage to the whole segment.</thetext>
    </long_desc>
    <long_desc isprivate="0">
      <comment_count>1</comment_count>
      <who name="Quality team">quality@example.com</who>
      <bug_when>2026-05-13 15:10:00 +0000</bug_when>
      <thetext>Reproduced on 2.0.1 and verified on 2.0.2-rc.1 with the same power-cut test.</thetext>
    </long_desc>
    <long_desc isprivate="0">
      <comment_count>2</comment_count>
      <who name="Release bot">release-bot@example.com</who>
      <bug_when>2026-05-19 09:00:00 +0000</bug_when>
      <thetext>Fixed in LFBA-2026:0101.</thetext>
    </long_desc>
  </bug>

  <bug>
    <bug_id>4107</bug_id>
    <creation_ts>2026-04-22 17:26:00 +0000</creation_ts>
    <short_desc>Service keeps restarting after a hard reset of the host</short_desc>
    <delta_ts>2026-04-23 07:55:00 +0000</delta_ts>
    <product>Lanternfish</product>
    <component>Broker</component>
    <version>2.1.0</version>
    <bug_status>CLOSED</bug_status>
    <resolution>DUPLICATE</resolution>
    <priority>unspecified</priority>
    <bug_severity>high</bug_severity>
    <dup_id>4101</dup_id>
    <cf_last_closed>2026-04-23 07:55:00</cf_last_closed>
    <reporter name="Quality team">quality@example.com</reporter>
    <assigned_to name="Broker team">broker@example.com</assigned_to>
    <long_desc isprivate="0">
      <comment_count>0</comment_count>
      <who name="Quality team">quality@example.com</who>
      <bug_when>2026-04-22 17:26:00 +0000</bug_when>
      <thetext>We reset a hung test host running Lanternfish 2.1.0. Since then systemd restarts the broker every few seconds, and each attempt ends with:

org.example.lanternfish.storage.CorruptSegmentException: checksum mismatch in segment 00000311.seg at offset 1048576</thetext>
    </long_desc>
    <long_desc isprivate="0">
      <comment_count>1</comment_count>
      <who name="Storage team">storage@example.com</who>
      <bug_when>2026-04-23 07:55:00 +0000</bug_when>
      <thetext>A reset cuts a write short just as a power loss does.

*** This bug has been marked as a duplicate of bug 4101 ***</thetext>
    </long_desc>
  </bug>

  <bug>
    <bug_id>4110</bug_id>
    <creation_ts>2026-04-28 09:00:00 +0000</creation_ts>
    <short_desc>Plan the move of the test lab</short_desc>
    <delta_ts>2026-04-28 09:00:00 +0000</delta_ts>
    <product>Lanternfish</product>
    <component>Installer</component>
    <version>2.1.0</version>
    <bug_status>NEW</bug_status>
    <resolution></resolution>
    <priority>low</priority>
    <bug_severity>low</bug_severity>
    <group>staff</group>
    <reporter name="Quality team">quality@example.com</reporter>
    <assigned_to name="Installer team">installer@example.com</assigned_to>
    <long_desc isprivate="0">
      <comment_count>0</comment_count>
      <who name="Quality team">quality@example.com</who>
      <bug_when>2026-04-28 09:00:00 +0000</bug_when>
      <thetext>This bug belongs to a group, so it gets no page on the site.</thetext>
    </long_desc>
  </bug>

  <bug>
    <bug_id>4120</bug_id>
    <creation_ts>2026-06-02 13:48:00 +0000</creation_ts>
    <short_desc>Replication password is written to the log when a peer refuses the connection</short_desc>
    <delta_ts>2026-07-07 09:00:00 +0000</delta_ts>
    <product>Lanternfish</product>
    <component>Replication</component>
    <version>2.1.1</version>
    <bug_status>CLOSED</bug_status>
    <resolution>ERRATA</resolution>
    <priority>high</priority>
    <bug_severity>high</bug_severity>
    <keywords>Security</keywords>
    <target_release>2.1.z</target_release>
    <cf_doc_type>Bug Fix</cf_doc_type>
    <cf_release_notes>A follower that failed to connect wrote its replication password to the log. It no longer does. Change the password after you upgrade.</cf_release_notes>
    <cf_last_closed>2026-07-07 09:00:00</cf_last_closed>
    <reporter name="Quality team">quality@example.com</reporter>
    <assigned_to name="Replication team">replication@example.com</assigned_to>
    <long_desc isprivate="0">
      <comment_count>0</comment_count>
      <who name="Quality team">quality@example.com</who>
      <bug_when>2026-06-02 13:48:00 +0000</bug_when>
      <thetext>Description of problem:
When a follower cannot reach its leader, it logs all of the connection's settings, with the password. Support bundles include this log.

Version-Release number of selected component (if applicable):
Lanternfish 2.1.1

How reproducible:
Always

Steps to Reproduce:
1. Set up two nodes with password authentication between them.
2. Stop the leader.
3. Read /var/log/lanternfish/broker.log on the follower.

Actual results:
2026-06-02 13:41:07 INFO  [replication] connecting to 10.20.30.41:7673
2026-06-02 13:41:07 ERROR [replication] peer handshake failed: connection refused (host=10.20.30.41 user=replica password=not-a-real-password)
2026-06-02 13:41:12 INFO  [replication] retrying in 5 s

Expected results:
The log names the peer and the user, and nothing more.

Workaround:
Use client certificates between the nodes, and change any password that has reached a log.</thetext>
    </long_desc>
    <long_desc isprivate="0">
      <comment_count>1</comment_count>
      <who name="Quality team">quality@example.com</who>
      <bug_when>2026-06-29 11:05:00 +0000</bug_when>
      <thetext>Verified on 2.1.2-rc.1. Neither the log nor the support bundle holds the password.</thetext>
    </long_desc>
    <long_desc isprivate="0">
      <comment_count>2</comment_count>
      <who name="Release bot">release-bot@example.com</who>
      <bug_when>2026-07-07 09:00:00 +0000</bug_when>
      <thetext>Fixed in LFSA-2026:0144.</thetext>
    </long_desc>
  </bug>
</bugzilla>

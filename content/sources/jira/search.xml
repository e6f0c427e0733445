<?xml version="1.0" encoding="UTF-8"?>
<rss version="0.92">
  <channel>
    <title>Lanternfish issues</title>
    <link>https://issues.example.com/issues/?jql=project+%3D+LF</link>
    <issue start="0" end="2" total="2"/>
    <build-info>
      <version>9.12.0</version>
    </build-info>
    <item>
      <title>[LF-205] Compaction leaks file descriptors until the broker refuses connections</title>
      <link>https://issues.example.com/browse/LF-205</link>
      <project id="10100" key="LF">Lanternfish Server</project>
      <description>
        &lt;p&gt;Each compaction leaves the old segment's index open. After about four days of the soak test, new clients are refused:&lt;/p&gt;
        &lt;div class="preformatted panel"&gt;&lt;div class="preformattedContent panelContent"&gt;&lt;pre&gt;java.io.IOException: Too many open files
    at org.example.lanternfish.broker.Listener.accept(Listener.java:67)&lt;/pre&gt;&lt;/div&gt;&lt;/div&gt;
      </description>
      <key id="20205">LF-205</key>
      <summary>Compaction leaks file descriptors until the broker refuses connections</summary>
      <type id="1">Bug</type>
      <priority id="3">Critical</priority>
      <status id="6">Closed</status>
      <statusCategory id="3" key="done" colorName="green"/>
      <resolution id="10000">Done</resolution>
      <assignee username="storage">Storage team</assignee>
      <reporter username="quality">Quality team</reporter>
      <created>Mon, 15 Jun 2026 09:10:00 +0000</created>
      <updated>Tue, 7 Jul 2026 09:00:00 +0000</updated>
      <resolved>Tue, 7 Jul 2026 09:00:00 +0000</resolved>
      <version>2.1.1</version>
      <fixVersion>2.1.2</fixVersion>
      <component>Storage</component>
      <votes>0</votes>
      <comments>
        <comment id="202050" author="storage" created="Tue, 16 Jun 2026 12:00:00 +0000">&lt;p&gt;&lt;b&gt;Workaround:&lt;/b&gt; raise &lt;tt&gt;LimitNOFILE&lt;/tt&gt; to 500000 in the service unit, and restart the broker once a month.&lt;/p&gt;</comment>
        <comment id="202051" author="quality" created="Fri, 3 Jul 2026 16:20:00 +0000">&lt;p&gt;Verified on 2.1.2-rc.1. The number of open files stayed level for a week.&lt;/p&gt;</comment>
      </comments>
    </item>
    <item>
      <title>[LF-219] Broker keeps serving the old TLS certificate after a reload</title>
      <link>https://issues.example.com/browse/LF-219</link>
      <project id="10100" key="LF">Lanternfish Server</project>
      <description>
        &lt;p&gt;&lt;tt&gt;lfctl reload&lt;/tt&gt; reports success, but a renewed certificate is not read if its path is a symbolic link. When the old one runs out, clients fail with:&lt;/p&gt;
        &lt;div class="preformatted panel"&gt;&lt;div class="preformattedContent panelContent"&gt;&lt;pre&gt;Error: tls: failed to verify certificate: x509: certificate has expired or is not yet valid&lt;/pre&gt;&lt;/div&gt;&lt;/div&gt;
        &lt;h3&gt;Workaround&lt;/h3&gt;
        &lt;p&gt;Restart the brokers one at a time after each renewal.&lt;/p&gt;
      </description>
      <key id="20219">LF-219</key>
      <summary>Broker keeps serving the old TLS certificate after a reload</summary>
      <type id="1">Bug</type>
      <priority id="3">Major</priority>
      <status id="6">Closed</status>
      <statusCategory id="3" key="done" colorName="green"/>
      <resolution id="10000">Done</resolution>
      <assignee username="broker">Broker team</assignee>
      <reporter username="support">Support team</reporter>
      <created>Tue, 4 Aug 2026 07:45:00 +0000</created>
      <updated>Tue, 15 Sep 2026 09:00:00 +0000</updated>
      <resolved>Tue, 15 Sep 2026 09:00:00 +0000</resolved>
      <version>2.1.2</version>
      <fixVersion>2.2.0</fixVersion>
      <component>Broker</component>
      <votes>0</votes>
      <comments>
        <comment id="202190" author="broker" created="Wed, 5 Aug 2026 10:30:00 +0000">&lt;p&gt;The link was resolved only once, at start. It is now resolved on every reload.&lt;/p&gt;</comment>
      </comments>
    </item>
  </channel>
</rss>

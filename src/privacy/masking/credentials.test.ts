import { describe, expect, test } from 'vitest';
import { maskingSchema } from '../../settings/masking.ts';
import { textOf } from '../../markup/nodes.ts';
import { parseMarkup } from '../../markup/parse.ts';
import { Masker } from './masker.ts';

const masker = () => new Masker(maskingSchema.parse({}));

const forms = (strings) =>
  strings.raw[0]
    .trim()
    .split('\n')
    .map((line) => line.replaceAll('↵', '\n'));

// In the forms below, these signs stand for a plain word, a usual password and a random key.
const SECRETS = { '¤': 'marlinspike', '§': 'Tr0ubKx7dor', '¶': 'f3Kq9ZxL2mVb8RtY1wNc5HdJ7sPg4AeU' };

const COMMANDS = forms`
mysql -h db -u root -p¤ shop
mysqldump \↵  -u root \↵  -p§ shop
mysqladmin -u root password ¤
sshpass -p ¤ ssh -p 2222 host
docker login -u ci -p ¤ registry.example.com
podman login \↵  --username ci \↵  --password \↵  ¤
az login -u app -p '¤'
mongodump --host db -p ¤
sqlcmd -U sa -P ¤ -Q "select 1"
ipmitool -I lanplus -U ADMIN -P ¤ power status
redis-cli -h cache -a ¤ ping
ldapsearch -x -D cn=admin -w ¤ -b dc=example
curl -s -X POST \↵  -H 'Accept: text/plain' \↵  --user ci:¤ https://example.com
curl -u "ci:¤" https://example.com
wget --http-password=¤ https://example.com
http -a ci:¤ example.com
smbclient //files/share -U ci%¤
skopeo copy --dest-creds=ci:¤ a b
sqlplus scott/¤@orcl
htpasswd -bc users.htpasswd ci ¤
rabbitmqctl add_user ci ¤
keytool -list -storepass ¤
openssl pkcs12 -export -passout pass:¤
unzip -P ¤ logs.zip
7z x -p¤ logs.7z
snmpwalk -v3 -A ¤ switch
vault login ¶
net use Z: /user:ci ¤
echo "ci:¤" | chpasswd
echo ¤ | sudo -S reboot
echo '¤' | docker login -u ci --password-stdin
net user ci ¤ /add
xfreerdp /u:ci /p:¤ /v:host
curl -sku ci:¤ https://example.com
chpasswd <<< "ci:¤"
lantern -u ci -p § sync
aws configure set aws_secret_access_key ¶
npm config set //registry.example.com/:_authToken ¶
kubectl create secret generic db --from-literal=password=¤
java -Djavax.net.ssl.keyStorePassword=¤ -jar a.jar
$p = ConvertTo-SecureString "¤" -AsPlainText
CREATE USER ci IDENTIFIED BY '¤';
alter role ci with password '¤';
ti build -p android -K my.keystore -P ¤ -L shop
AUTH ¤
cache:6379> AUTH ci ¤
"AUTH" "ci" "¤"
C: AUTH PLAIN ¶==
a1 LOGIN "ci" "¤"
USER ci↵331 Go on↵PASS ¤
enable secret ¤
sw1(config)#username ci privilege 15 password 0 ¤
`;

const NAMED = forms`
export PGPASSWORD=¤
MYSQL_PWD=¤
REDIS_PASS_STAGING=¤
SMTP_PASSWORD_EU=§
MAILGUN_KEY=§
ENV DB_PASSWORD ¤
**Password**: ¤
*Password:* ¤
#define WIFI_PASSWORD "¤"
MultiDict([('user', 'ci'), ('password', '¤')])
"password": []byte("¤")
密码：§
Mot de passe : §
mysqlsh --uri root:§@db:3306
https://example.com/a;jsessionid=¶?b=1
USER   PASSWORD      ROLE↵----   --------      ----↵ci     ¤   admin
name   api key↵ci     ¶
user,password,role↵ci,¤,admin
I rotated the token (was ¶)
spring.datasource.password = ¤
requirepass ¤
machine example.com↵  login ci↵  password ¤
machine example.com login ci password ¤
storePassword "§"
ansible_become_pass: ¤
password: >-↵  ¤
client_secret:↵  ¶
- name: DB_PASSWORD↵  value: ¤
{"name": "API_TOKEN", "value": "¤"}
ParameterKey=DBPassword,ParameterValue=¤
const password: string = '¤';
password := "¤"
$config['db_pass'] = '¤';
define('DB_PASSWORD', '¤');
props.put("password", "¤");
client.setApiKey("¤")
[request setPassword:@"¤"];
requests.get(url, auth=('ci', '¤'))
DriverManager.getConnection(url, "ci", "¤");
{b'secret_key': b'¤'}
{:password=>"¤"}
[password] => ¤
{User:ci Password:¤}
Login(user=ci, password=¤)
"password": ["¤"]
password: “¤”
{&quot;password&quot;:&quot;¤&quot;}
next=%2Flogin%3Fpassword%3D¤%26a%3Db
Password for ci: ¤
Enter passphrase (again): §
<add key="SmtpPassword" value="¤" />
<input type="password" value="¤">
<Parameter value="¤" name="db.password"/>
<property name="oauth-secret-production" type="string">¤</property>
<name>fs.s3a.secret.key</name>↵<value>¤</value>
<key>ApiKey</key>↵<string>¤</string>
<password><![CDATA[¤]]></password>
<password>↵  ¤↵</password>
| Field | Value |↵| admin_password | ¤ |
│ client secret │ § │
| user | api key |↵| ci | ¶ |
I changed the password to § and it failed.
The API key that I used is ¶
I set the secret in the dashboard to ¶
The password for the admin user is §.
Log in as admin / §
password = """¤"""
userPassword:: §
<Password Value="¤"/>
new PDO($dsn, 'ci', '¤');
Use ¶ as the token.
with key ¶ it fails
`;

const ON_THE_WIRE = forms`
Server=db;User Id=sa;Password=¤;Encrypt=true
DefaultEndpointsProtocol=https;AccountName=a;AccountKey=¶==;EndpointSuffix=example.net
Driver={SQL};Uid=sa;Pwd={§};
host=db user=ci password=¤ dbname=shop
http_proxy=ci:¤@proxy:3128
redis://:¤@cache:6379
jdbc:oracle:thin:scott/¤@db:1521:orcl
ci:¤@unix(/tmp/mysql.sock)/shop
db:5432:shop:ci:¤
Authorization: ¶
"Authorization" => "Basic ¶"
Header{"Authorization":[]string{"Bearer ¶"}}
xhr.setRequestHeader('Authorization', 'Token ¶');
Authorization: Digest username="ci", response="¶"
Authorization: AWS4-HMAC-SHA256 Credential=a/b, Signature=¶
X-Auth-Token: ¶
PRIVATE-TOKEN: ¶
X-Functions-Key: ¶
Set-Cookie: id=¶; Path=/; HttpOnly
{'Cookie': 'lang=en; remember=¶'}
curl -b 'sid=§' https://example.com
JSESSIONID=¶
https://example.com/a?sv=2020&sig=¶%3D
https://example.com/a?X-Goog-Signature=¶
https://hooks.slack.com/services/T01/B02/¶
https://discord.com/api/webhooks/1234567/¶
https://acme.webhook.office.com/webhookb2/a1@b2/IncomingWebhook/¶/c3
https://api.telegram.org/bot12345:¶/getMe
https://chat.example.com/hooks/¶
apiVersion: v1↵data:↵  a: YQ==↵  dsn: ¤↵kind: Secret
kind: Secret↵metadata:↵  name: db↵stringData:↵  dsn: "¤"
{"kind":"Secret","data":{"a":"YQ==","dsn":"¤"}}
got ya29.¶ back
got GOCSPX-¶ back
got hf_¶ back
"secret": "+¶"
SECRET_KEY=/a/¶
aws_secret_access_key = ¶/a+b
got pypi-AgEIcHlwaS5vcmc¶ back
got ATATT3xFfGF0¶=1A2B back
`;

describe.for([
  ['plain text', (source) => ({ syntax: 'plain', source })],
  ['Markdown', (source) => ({ syntax: 'markdown', source: `~~~\n${source}\n~~~` })],
  ['Jira markup', (source) => ({ syntax: 'wiki', source: `{code}\n${source}\n{code}` })],
])('in %s', ([, markup]) => {
  test.for([...COMMANDS, ...NAMED, ...ON_THE_WIRE])('masks %j', (form) => {
    const secret = SECRETS[/[¤§¶]/.exec(form)[0]];
    const source = form.replace(/[¤§¶]/, secret);
    const masked = textOf(masker().blocks(parseMarkup(markup(source))));
    expect(masked).toContain('[masked ');
    expect(masked).not.toContain(secret.slice(0, 5));
    expect(masked).not.toContain(secret.slice(-5));
    expect(masker().text(masked)).toBe(masked);
  });
});

test.for([
  ['wiki', 'curl -k \\\n  -u ci:marlin \\\n  https://example.com'],
  ['markdown', 'curl -k \\\n  -u ci:marlin \\\n  https://example.com'],
  ['markdown', '**Password:** `marlin`'],
  ['wiki', '*Password*: {{marlin}}'],
  ['wiki', '||Setting||Value||\n|Admin password|marlin|'],
  ['markdown', '| Name | Value |\n|-|-|\n| `DB_PASS` | marlin |'],
  ['wiki', 'kind: Secret\ndata:\n  dsn: marlin\ntype: Opaque'],
])('masks a secret in the %s prose %j', ([syntax, source]) => {
  expect(textOf(masker().blocks(parseMarkup({ syntax, source })))).not.toContain('marlin');
});

test.for([
  ['PIN: 482913', 'PIN: [masked password]'],
  ['{"simPin": "7731"}', '{"simPin": "[masked password]"}'],
  ['user\tpassword\nci\tmarlin', 'user\tpassword\nci\t[masked password]'],
  [
    '/home/CORP/jo/a /nethome/al /home/users/al ~bea/bin',
    '/home/[masked login 1]/a /nethome/[masked login 2] /home/users/[masked login 2] ~[masked login 3]/bin',
  ],
  ['my license key AB12C-DE34F-GH56I-JK78L', 'my license key [masked password]'],
  ['<td>Password</td><td>marlin</td>', '<td>Password</td><td>[masked password]</td>'],
  ['means 10.9.0.0-10.9.255.255.', 'means [masked address 1]-[masked address 2].'],
])('masks just the secret in %j', ([text, masked]) => {
  expect(masker().text(text)).toBe(masked);
});

test.for(forms`
at org.acme.Loader$1$1.onFinished(Loader.java:12)
PASS   : Parser::readsEmptyFile()
--- PASS: TestLogin2 (0.01s)
Acme.Core, Version=1.0.0.0, PublicKeyToken=31bf3856ad364e35
signing.key = (unset)
connect(password=form.field)
password=form.field
HINT_PASSWORD = UIContentTypePassword
var password = txtPassword.value;
{ password: password, token: accessToken }
log("password: " + password + ".");
passwordMask: true, hintText: "Enter password"
password_file=/etc/app/secret1 PASSWORD_MIN_LENGTH=12
def login(user, password=None):
imagePullSecret: regcred
<key>CFBundleURLSchemes</key>
user ALL=(ALL) NOPASSWD:ALL
lantern login --password MY_PASSWORD
device_token: deviceToken
secretName: router-certs-v2
token_type=Bearer credentials: 'include'
cache_key=5d41402abc4b2a76b9719d911017c592
The token bug is fixed in commit 9fceb02d0ae598e95dc970b74767f19372d61af8
Basic authentication fails, and the --password option is ignored
Authorization: Bearer <token>
docker run --name mysql -p 3306:3306 mysql
mysql -u root -p shop
ssh -p 2222 host && mkdir -p build2024
curl -u ci https://example.com
ti build -p ios -P 1a2b3c4d-1111-2222-3333-444455556666
250-AUTH PLAIN LOGIN↵AUTH CRAM-MD5↵AUTH failed↵so the AUTH step hangs
a1 LOGIN failed, try again↵a2 OK LOGIN completed
To enable password logins↵enable secret storage in the settings
USER ci↵RUN make↵PASSED all
PASS src/login.test.js
GPIO PIN: 17, Pin-Priority: 1001, spin = 5000
NAME   TYPE   SECRET↵web    tls    router-certs
password   varchar↵created    datetime
https://user:pw@example.com token = "example_token" api_key: "oA7...a9L"
/Users/MyProject/a /home/mobile/.config /Users/node_modules/a
versions 10.2.0.1-10.2.0.4
@import "~bootstrap/scss/grid" from https://example.com/~jo/a
| Field | Type |↵| password | varchar(64) |
| Test | Pass | Notes |↵| login | Pass | retried |
kind: Secret↵type: Opaque↵---↵apiVersion: v1↵data:↵  mode: fast↵kind: ConfigMap
`)('leaves %j alone', (text) => {
  expect(masker().text(text)).toBe(text);
});

"""A Kerberos realm and a certificate that last as long as the cluster. Call it only inside its namespaces."""

import secrets
import subprocess
import sys
from pathlib import Path

from hadoop.tools import program

REALM = "EXAMPLE.TEST"
# Without Hadoop's setuid launcher, tasks run as the daemons' account, and Hadoop checks that it is the job's user.
USER = "root"
CONFIGURATION = """\
[libdefaults]
default_realm = {realm}
dns_canonicalize_hostname = false
rdns = false

[realms]
{realm} = {{
    kdc = 127.0.0.1
    database_name = {folder}/principals
    key_stash_file = {folder}/stash
}}

[logging]
kdc = FILE:{folder}/../logs/kdc.log
"""


def start(home: Path, java_home: Path) -> dict[str, str]:
    """Start the KDC and log the user in. Give the variables by which a client finds its ticket and trusts HTTPS."""
    folder = home / "kerberos"
    folder.mkdir()
    configuration = folder / "krb5.conf"
    configuration.write_text(CONFIGURATION.format(realm=REALM, folder=folder))
    client = {"KRB5_CONFIG": str(configuration), "KRB5CCNAME": f"FILE:{folder}/ticket"}

    def run(*command: str | Path) -> None:
        environment = client | {"KRB5_KDC_PROFILE": str(configuration), "KRB5RCACHEDIR": str(folder)}
        done = subprocess.run(command, env=environment, cwd=folder, capture_output=True, text=True)
        if done.returncode:
            sys.exit(f"cluster: {command[0]} failed:\n{done.stdout}{done.stderr}")

    run(program("kdb5_util", "krb5-kdc"), "create", "-s", "-P", secrets.token_hex())
    for principal, keytab in (("hadoop/localhost", "services"), ("HTTP/localhost", "services"), (USER, "user")):
        for request in (f"addprinc -randkey {principal}", f"ktadd -k {keytab}.keytab {principal}"):
            run(program("kadmin.local", "krb5-admin-server"), "-q", request)
    run(program("krb5kdc", "krb5-kdc"))
    run(program("kinit", "krb5-user"), "-kt", "user.keytab", USER)
    # Java reads only this file. The mount is the cluster's own, so the machine's file stays as it is.
    run(program("mount", "mount"), "--bind", configuration, "/etc/krb5.conf")

    keytool = [java_home / "bin/keytool", "-keystore", "keys.jks", "-storetype", "JKS", "-storepass", "throwaway"]
    key = ["-keyalg", "EC", "-keypass", "throwaway", "-dname", "CN=localhost", "-ext", "san=dns:localhost"]
    run(*keytool, "-genkeypair", *key)
    run(*keytool, "-exportcert", "-rfc", "-file", "certificate.pem")
    return client | {"REQUESTS_CA_BUNDLE": str(folder / "certificate.pem")}

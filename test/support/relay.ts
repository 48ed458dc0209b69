import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import tls from "node:tls";

/** An address on loopback that passes each new connection on to `target`, a port that may change. */
export class Relay {
  static plain(target) {
    return new Relay(target, (accept) => net.createServer(accept)).listen();
  }

  /** Takes only TLS handshakes that ask for `localhost`. Its certificate is `cert.pem` in the folder. */
  static byServerName(target, folder) {
    const [key, cert] = ["key.pem", "cert.pem"].map((name) => path.join(folder, name));
    const request =
      "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=localhost";
    execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert], {
      stdio: "ignore",
    });
    const context = tls.createSecureContext({
      key: fs.readFileSync(key),
      cert: fs.readFileSync(cert),
    });
    const SNICallback = (name, done) => done(null, name === "localhost" ? context : undefined);
    return new Relay(target, (accept) => tls.createServer({ SNICallback }, accept)).listen();
  }

  target;
  server;

  constructor(target, createServer) {
    this.target = target;
    this.server = createServer((caller) => {
      const callee = net.connect(this.target, "127.0.0.1");
      for (const [from, to] of [
        [caller, callee],
        [callee, caller],
      ]) {
        from
          .setNoDelay()
          .on("error", () => {})
          .on("close", () => to.destroy())
          .pipe(to);
      }
    });
  }

  get port() {
    return this.server.address().port;
  }

  async listen() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return this;
  }

  close() {
    this.server.close();
  }
}

// Bouncy Castle's DSTU 4145, through its lightweight interface, which is its fastest. Each line in gets one line out:
//
//   OPERATION CURVE_OID SCALAR DIGEST R S   sets up the work, which is "sign" or "verify". Numbers and bytes are in hex
//   COUNT                                   does it that often, and gives the thread's CPU time in nanoseconds and the result
//
// The result of signing is r and s, each in 64 bytes, and that of verifying is one byte.

import java.io.*;
import java.lang.management.ManagementFactory;
import java.math.BigInteger;
import java.util.function.Supplier;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ua.DSTU4145NamedCurves;
import org.bouncycastle.crypto.params.*;
import org.bouncycastle.crypto.signers.DSTU4145Signer;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.util.encoders.Hex;

public class BouncyCastle {
  public static void main(String[] arguments) throws IOException {
    System.out.println("Bouncy Castle " + new BouncyCastleProvider().getVersionStr() + " on Java " + Runtime.version().feature());
    var clock = ManagementFactory.getThreadMXBean();
    var input = new BufferedReader(new InputStreamReader(System.in));
    Supplier<BigInteger[]> work = null;
    for (String line; (line = input.readLine()) != null; ) {
      if (line.contains(" ")) {
        work = prepare(line.split(" "));
        System.out.println("ready");
        continue;
      }
      BigInteger[] result = null;
      long count = Long.parseLong(line), start = clock.getCurrentThreadCpuTime();
      while (count-- > 0) result = work.get();
      long time = clock.getCurrentThreadCpuTime() - start;
      System.out.println(time + " " + String.format(result.length == 2 ? "%0128x%0128x" : "%02x", (Object[]) result));
    }
  }

  // The generator and the public key each keep their tables from one call to the next.
  static Supplier<BigInteger[]> prepare(String[] word) {
    ECDomainParameters curve = DSTU4145NamedCurves.getByOID(new ASN1ObjectIdentifier(word[1]));
    BigInteger scalar = new BigInteger(word[2], 16), r = new BigInteger(word[4], 16), s = new BigInteger(word[5], 16);
    byte[] digest = Hex.decode(word[3]);
    var signer = new DSTU4145Signer();
    if (word[0].equals("sign")) {
      signer.init(true, new ECPrivateKeyParameters(scalar, curve));
      return () -> signer.generateSignature(digest);
    }
    signer.init(false, new ECPublicKeyParameters(curve.getG().multiply(scalar).negate(), curve));
    return () -> new BigInteger[] {signer.verifySignature(digest, r, s) ? BigInteger.ONE : BigInteger.ZERO};
  }
}

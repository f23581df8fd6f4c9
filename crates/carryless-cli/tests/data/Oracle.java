// Bouncy Castle and the JDK, for the tests. A request is a line with a verb and its arguments, and bytes are in hex.
// The answer is a line too, which starts with "error" if there was one.

import java.io.*;
import java.math.BigInteger;
import java.security.*;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.*;
import java.util.*;
import java.util.stream.Collectors;
import javax.crypto.KeyAgreement;
import org.bouncycastle.asn1.*;
import org.bouncycastle.asn1.ua.*;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.*;
import org.bouncycastle.crypto.Digest;
import org.bouncycastle.crypto.agreement.ECMQVBasicAgreement;
import org.bouncycastle.crypto.digests.*;
import org.bouncycastle.crypto.params.*;
import org.bouncycastle.crypto.signers.*;
import org.bouncycastle.crypto.util.PrivateKeyFactory;
import org.bouncycastle.crypto.util.PublicKeyFactory;
import org.bouncycastle.jcajce.provider.asymmetric.util.ECUtil;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.util.encoders.Hex;

public class Oracle {
  static final Provider BC = new BouncyCastleProvider();

  public static void main(String[] arguments) throws IOException {
    Security.addProvider(BC);
    var input = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = input.readLine()) != null; ) {
      try {
        System.out.println(answer(line.split(" ", -1)));
      } catch (Exception fault) {
        System.out.println("error: " + fault.toString().replace('\n', ' '));
      }
    }
  }

  static String hex(byte[]... values) {
    return Arrays.stream(values).map(Hex::toHexString).collect(Collectors.joining(" "));
  }

  static String answer(String[] word) throws Exception {
    switch (word[0]) {
      case "generate": { // ALGORITHM, and then a curve of Bouncy Castle's or a size of the JDK's
        boolean isSize = word[2].matches("\\d+");
        var generator = isSize ? KeyPairGenerator.getInstance(word[1]) : KeyPairGenerator.getInstance(word[1], BC);
        if (isSize) generator.initialize(Integer.parseInt(word[2]));
        else generator.initialize(new ECGenParameterSpec(word[2]));
        KeyPair pair = generator.generateKeyPair();
        return hex(pair.getPrivate().getEncoded(), pair.getPublic().getEncoded());
      }
      case "sign": // ALGORITHM PRIVATE MESSAGE
        return hex(sign(word[1], privateKey(word[2]), Hex.decode(word[3])));
      case "verify": { // ALGORITHM PUBLIC MESSAGE SIGNATURE
        var verifier = Signature.getInstance(word[1], BC);
        verifier.initVerify(publicKey(word[2]));
        verifier.update(Hex.decode(word[3]));
        return hex(new byte[] {(byte) (verifier.verify(Hex.decode(word[4])) ? 1 : 0)});
      }
      case "digest": // HASH MESSAGE, where HASH may be an S-box for GOST 34.311
        return hex(digest(word[1], Hex.decode(word[2])));
      case "sign-digest": { // PRIVATE DIGEST, by DSTU 4145
        var signer = new DSTU4145Signer();
        signer.init(true, ECUtil.generatePrivateKeyParameter(privateKey(word[1])));
        BigInteger[] halves = signer.generateSignature(Hex.decode(word[2]));
        return hex(halves[0].toByteArray(), halves[1].toByteArray());
      }
      case "verify-digest": { // PUBLIC DIGEST R S, by DSTU 4145
        var verifier = new DSTU4145Signer();
        verifier.init(false, ECUtil.generatePublicKeyParameter(publicKey(word[1])));
        boolean holds = verifier.verifySignature(Hex.decode(word[2]), new BigInteger(word[3], 16), new BigInteger(word[4], 16));
        return hex(new byte[] {(byte) (holds ? 1 : 0)});
      }
      case "certificate": // ALGORITHM OID ISSUER_PRIVATE SUBJECT_PUBLIC
        return hex(certificate(word[1], word[2], privateKey(word[3]), Hex.decode(word[4])));
      case "store": { // PROVIDER TYPE PASSWORD CERTIFICATE PRIVATE...
        var store = KeyStore.getInstance(word[2], word[1]);
        char[] password = new String(Hex.decode(word[3]), "UTF-8").toCharArray();
        var bytes = new ByteArrayInputStream(Hex.decode(word[4]));
        Certificate[] chain = {CertificateFactory.getInstance("X.509", BC).generateCertificate(bytes)};
        store.load(null, null);
        if (word.length == 5) store.setCertificateEntry("trusted", chain[0]);
        for (int i = 5; i < word.length; i++) store.setKeyEntry("key" + i, privateKey(word[i]), password, chain);
        var file = new ByteArrayOutputStream();
        store.store(file, password);
        return hex(file.toByteArray());
      }
      case "dh": { // PRIVATE PEER, by the JDK
        var factory = KeyFactory.getInstance("DH", "SunJCE");
        var agreement = KeyAgreement.getInstance("DH", "SunJCE");
        agreement.init(factory.generatePrivate(new PKCS8EncodedKeySpec(Hex.decode(word[1]))));
        agreement.doPhase(factory.generatePublic(new X509EncodedKeySpec(Hex.decode(word[2]))), true);
        return hex(agreement.generateSecret());
      }
      case "mqv": { // PRIVATE EPHEMERAL PEER PEER_EPHEMERAL
        var agreement = new ECMQVBasicAgreement();
        agreement.init(new MQVPrivateParameters(scalar(word[1]), scalar(word[2])));
        var peer = new MQVPublicParameters(point(word[3]), point(word[4]));
        return hex(org.bouncycastle.util.BigIntegers.asUnsignedByteArray(agreement.getFieldSize(), agreement.calculateAgreement(peer)));
      }
      case "rfc6979-sha3": { // BITS PRIVATE MESSAGE
        int bits = Integer.parseInt(word[1]);
        var signer = new DSADigestSigner(new ECDSASigner(new HMacDSAKCalculator(new SHA3Digest(bits))), new SHA3Digest(bits));
        signer.init(true, scalar(word[2]));
        signer.update(Hex.decode(word[3]), 0, word[3].length() / 2);
        return hex(signer.generateSignature());
      }
      default:
        throw new IllegalArgumentException(word[0]);
    }
  }

  static PrivateKey privateKey(String hex) throws IOException {
    return BouncyCastleProvider.getPrivateKey(org.bouncycastle.asn1.pkcs.PrivateKeyInfo.getInstance(Hex.decode(hex)));
  }

  static PublicKey publicKey(String hex) throws IOException {
    return BouncyCastleProvider.getPublicKey(SubjectPublicKeyInfo.getInstance(Hex.decode(hex)));
  }

  static ECPrivateKeyParameters scalar(String hex) throws IOException {
    return (ECPrivateKeyParameters) PrivateKeyFactory.createKey(Hex.decode(hex));
  }

  static ECPublicKeyParameters point(String hex) throws IOException {
    return (ECPublicKeyParameters) PublicKeyFactory.createKey(Hex.decode(hex));
  }

  static byte[] sign(String algorithm, PrivateKey key, byte[] message) throws GeneralSecurityException {
    var signer = Signature.getInstance(algorithm, BC);
    signer.initSign(key);
    signer.update(message);
    return signer.sign();
  }

  static byte[] digest(String name, byte[] message) {
    Digest state;
    if (name.startsWith("kupyna")) {
      state = new DSTU7564Digest(Integer.parseInt(name.substring(6)));
    } else {
      String tables = name.equals("gost34311") ? hex(DSTU4145Params.getDefaultDKE()) : name;
      state = new GOST3411Digest(Hex.decode(tables.replaceAll(".", "0$0")));
    }
    byte[] digest = new byte[state.getDigestSize()];
    state.update(message, 0, message.length);
    state.doFinal(digest, 0);
    return digest;
  }

  static byte[] certificate(String algorithm, String oid, PrivateKey issuer, byte[] subject) throws Exception {
    var identifier = new AlgorithmIdentifier(new ASN1ObjectIdentifier(oid));
    var generator = new V3TBSCertificateGenerator();
    generator.setSerialNumber(new ASN1Integer(1));
    generator.setSignature(identifier);
    generator.setIssuer(new X500Name("CN=issuer"));
    generator.setSubject(new X500Name("CN=subject"));
    generator.setStartDate(new Time(new Date(0)));
    generator.setEndDate(new Time(new Date(1000)));
    generator.setSubjectPublicKeyInfo(SubjectPublicKeyInfo.getInstance(subject));
    TBSCertificate body = generator.generateTBSCertificate();
    var signature = new DERBitString(sign(algorithm, issuer, body.getEncoded("DER")));
    return new DERSequence(new ASN1Encodable[] {body, identifier, signature}).getEncoded("DER");
  }
}

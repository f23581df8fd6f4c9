//! The parameters of the standard curves, from SEC 2, ANSI X9.62, WAP's WTLS and DSTU 4145.

use super::moduli::*;

/// y² + xy = x³ + ax² + b, with a generator (x, y) of prime order. The numbers are in hex.
pub(super) struct Constants {
    pub field: &'static Modulus,
    pub a: &'static str,
    pub b: &'static str,
    pub x: &'static str,
    pub y: &'static str,
    pub order: &'static str,
    pub cofactor: u64,
}

pub(super) const SECT113R1: Constants = Constants {
    field: &F113_9,
    a: "3088250ca6e7c7fe649ce85820f7",
    b: "e8bee4d3e2260744188be0e9c723",
    x: "9d73616f35f4ab1407d73562c10f",
    y: "a52830277958ee84d1315ed31886",
    order: "100000000000000d9ccec8a39e56f",
    cofactor: 2,
};

pub(super) const SECT113R2: Constants = Constants {
    field: &F113_9,
    a: "689918dbec7e5a0dd6dfc0aa55c7",
    b: "95e9a9ec9b297bd4bf36e059184f",
    x: "1a57a6a7b26ca5ef52fcdb8164797",
    y: "b3adc94ed1fe674c06e695baba1d",
    order: "10000000000000108789b2496af93",
    cofactor: 2,
};

pub(super) const SECT131R1: Constants = Constants {
    field: &F131_8,
    a: "7a11b09a76b562144418ff3ff8c2570b8",
    b: "217c05610884b63b9c6c7291678f9d341",
    x: "81baf91fdf9833c40f9c181343638399",
    y: "78c6e7ea38c001f73c8134b1b4ef9e150",
    order: "400000000000000023123953a9464b54d",
    cofactor: 2,
};

pub(super) const SECT131R2: Constants = Constants {
    field: &F131_8,
    a: "3e5a88919d7cafcbf415f07c2176573b2",
    b: "4b8266a46c55657ac734ce38f018f2192",
    x: "356dcd8f2f95031ad652d23951bb366a8",
    y: "648f06d867940a5366d9e265de9eb240f",
    order: "400000000000000016954a233049ba98f",
    cofactor: 2,
};

pub(super) const SECT163K1: Constants = Constants {
    field: &F163_7,
    a: "1",
    b: "1",
    x: "2fe13c0537bbc11acaa07d793de4e6d5e5c94eee8",
    y: "289070fb05d38ff58321f2e800536d538ccdaa3d9",
    order: "4000000000000000000020108a2e0cc0d99f8a5ef",
    cofactor: 2,
};

pub(super) const SECT163R1: Constants = Constants {
    field: &F163_7,
    a: "7b6882caaefa84f9554ff8428bd88e246d2782ae2",
    b: "713612dcddcb40aab946bda29ca91f73af958afd9",
    x: "369979697ab43897789566789567f787a7876a654",
    y: "435edb42efafb2989d51fefce3c80988f41ff883",
    order: "3ffffffffffffffffffff48aab689c29ca710279b",
    cofactor: 2,
};

pub(super) const SECT163R2: Constants = Constants {
    field: &F163_7,
    a: "1",
    b: "20a601907b8c953ca1481eb10512f78744a3205fd",
    x: "3f0eba16286a2d57ea0991168d4994637e8343e36",
    y: "d51fbc6c71a0094fa2cdd545b11c5c0c797324f1",
    order: "40000000000000000000292fe77e70c12a4234c33",
    cofactor: 2,
};

pub(super) const SECT193R1: Constants = Constants {
    field: &F193_15,
    a: "17858feb7a98975169e171f77b4087de098ac8a911df7b01",
    b: "fdfb49bfe6c3a89facadaa7a1e5bbc7cc1c2e5d831478814",
    x: "1f481bc5f0ff84a74ad6cdf6fdef4bf6179625372d8c0c5e1",
    y: "25e399f2903712ccf3ea9e3a1ad17fb0b3201b6af7ce1b05",
    order: "1000000000000000000000000c7f34a778f443acc920eba49",
    cofactor: 2,
};

pub(super) const SECT193R2: Constants = Constants {
    field: &F193_15,
    a: "163f35a5137c2ce3ea6ed8667190b0bc43ecd69977702709b",
    b: "c9bb9e8927d4d64c377e2ab2856a5b16e3efb7f61d4316ae",
    x: "d9b67d192e0367c803f39e1a7e82ca14a651350aae617e8f",
    y: "1ce94335607c304ac29e7defbd9ca01f596f927224cdecf6c",
    order: "10000000000000000000000015aab561b005413ccd4ee99d5",
    cofactor: 2,
};

pub(super) const SECT233K1: Constants = Constants {
    field: &F233_74,
    a: "0",
    b: "1",
    x: "17232ba853a7e731af129f22ff4149563a419c26bf50a4c9d6eefad6126",
    y: "1db537dece819b7f70f555a67c427a8cd9bf18aeb9b56e0c11056fae6a3",
    order: "8000000000000000000000000000069d5bb915bcd46efb1ad5f173abdf",
    cofactor: 4,
};

pub(super) const SECT233R1: Constants = Constants {
    field: &F233_74,
    a: "1",
    b: "66647ede6c332c7f8c0923bb58213b333b20e9ce4281fe115f7d8f90ad",
    x: "fac9dfcbac8313bb2139f1bb755fef65bc391f8b36f8f8eb7371fd558b",
    y: "1006a08a41903350678e58528bebf8a0beff867a7ca36716f7e01f81052",
    order: "1000000000000000000000000000013e974e72f8a6922031d2603cfe0d7",
    cofactor: 2,
};

pub(super) const SECT239K1: Constants = Constants {
    field: &F239_158,
    a: "0",
    b: "1",
    x: "29a0b6a887a983e9730988a68727a8b2d126c44cc2cc7b2a6555193035dc",
    y: "76310804f12e549bdb011c103089e73510acb275fc312a5dc6b76553f0ca",
    order: "2000000000000000000000000000005a79fec67cb6e91f1c1da800e478a5",
    cofactor: 4,
};

pub(super) const SECT283K1: Constants = Constants {
    field: &F283_12,
    a: "0",
    b: "1",
    x: "503213f78ca44883f1a3b8162f188e553cd265f23c1567a16876913b0c2ac2458492836",
    y: "1ccda380f1c9e318d90f95d07e5426fe87e45c0e8184698e45962364e34116177dd2259",
    order: "1ffffffffffffffffffffffffffffffffffe9ae2ed07577265dff7f94451e061e163c61",
    cofactor: 4,
};

pub(super) const SECT283R1: Constants = Constants {
    field: &F283_12,
    a: "1",
    b: "27b680ac8b8596da5a4af8a19a0303fca97fd7645309fa2a581485af6263e313b79a2f5",
    x: "5f939258db7dd90e1934f8c70b0dfec2eed25b8557eac9c80e2e198f8cdbecd86b12053",
    y: "3676854fe24141cb98fe6d4b20d02b4516ff702350eddb0826779c813f0df45be8112f4",
    order: "3ffffffffffffffffffffffffffffffffffef90399660fc938a90165b042a7cefadb307",
    cofactor: 2,
};

pub(super) const SECT409K1: Constants = Constants {
    field: &F409_87,
    a: "0",
    b: "1",
    x: "60f05f658f49c1ad3ab1890f7184210efd0987e307c84c27accfb8f9f67cc2c460189eb5\
        aaaa62ee222eb1b35540cfe9023746",
    y: "1e369050b7c4e42acba1dacbf04299c3460782f918ea427e6325165e9ea10e3da5f6c42e\
        9c55215aa9ca27a5863ec48d8e0286b",
    order: "7ffffffffffffffffffffffffffffffffffffffffffffffffffe5f83b2d4ea20400ec455\
        7d5ed3e3e7ca5b4b5c83b8e01e5fcf",
    cofactor: 4,
};

pub(super) const SECT409R1: Constants = Constants {
    field: &F409_87,
    a: "1",
    b: "21a5c2c8ee9feb5c4b9a753b7b476b7fd6422ef1f3dd674761fa99d6ac27c8a9a197b272\
        822f6cd57a55aa4f50ae317b13545f",
    x: "15d4860d088ddb3496b0c6064756260441cde4af1771d4db01ffe5b34e59703dc255a868\
        a1180515603aeab60794e54bb7996a7",
    y: "61b1cfab6be5f32bbfa78324ed106a7636b9c5a7bd198d0158aa4f5488d08f38514f1fdf\
        4b4f40d2181b3681c364ba0273c706",
    order: "10000000000000000000000000000000000000000000000000001e2aad6a612f33307be5\
        fa47c3c9e052f838164cd37d9a21173",
    cofactor: 2,
};

pub(super) const SECT571K1: Constants = Constants {
    field: &F571_10,
    a: "0",
    b: "1",
    x: "26eb7a859923fbc82189631f8103fe4ac9ca2970012d5d46024804801841ca4437095849\
        3b205e647da304db4ceb08cbbd1ba39494776fb988b47174dca88c7e2945283a01c8972",
    y: "349dc807f4fbf374f4aeade3bca95314dd58cec9f307a54ffc61efc006d8a2c9d4979c0a\
        c44aea74fbebbb9f772aedcb620b01a7ba7af1b320430c8591984f601cd4c143ef1c7a3",
    order: "200000000000000000000000000000000000000000000000000000000000000000000001\
        31850e1f19a63e4b391a8db917f4138b630d84be5d639381e91deb45cfe778f637c1001",
    cofactor: 4,
};

pub(super) const SECT571R1: Constants = Constants {
    field: &F571_10,
    a: "1",
    b: "2f40e7e2221f295de297117b7f3d62f5c6a97ffcb8ceff1cd6ba8ce4a9a18ad84ffabbd8\
        efa59332be7ad6756a66e294afd185a78ff12aa520e4de739baca0c7ffeff7f2955727a",
    x: "303001d34b856296c16c0d40d3cd7750a93d1d2955fa80aa5f40fc8db7b2abdbde53950f\
        4c0d293cdd711a35b67fb1499ae60038614f1394abfa3b4c850d927e1e7769c8eec2d19",
    y: "37bf27342da639b6dccfffeb73d69d78c6c27a6009cbbca1980f8533921e8a684423e43b\
        ab08a576291af8f461bb2a8b3531d2f0485c19b16e2f1516e23dd3c1a4827af1b8ac15b",
    order: "3ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe\
        661ce18ff55987308059b186823851ec7dd9ca1161de93d5174d66e8382e9bb2fe84e47",
    cofactor: 2,
};

pub(super) const C2PNB163V1: Constants = Constants {
    field: &F163_8,
    a: "72546b5435234a422e0789675f432c89435de5242",
    b: "c9517d06d5240d3cff38c74b20b6cd4d6f9dd4d9",
    x: "7af69989546103d79329fcc3d74880f33bbe803cb",
    y: "1ec23211b5966adea1d3f87f7ea5848aef0b7ca9f",
    order: "400000000000000000001e60fc8821cc74daeafc1",
    cofactor: 2,
};

pub(super) const C2PNB163V2: Constants = Constants {
    field: &F163_8,
    a: "108b39e77c4b108bed981ed0e890e117c511cf072",
    b: "667aceb38af4e488c407433ffae4f1c811638df20",
    x: "24266e4eb5106d0a964d92c4860e2671db9b6cc5",
    y: "79f684ddf6684c5cd258b3890021b2386dfd19fc5",
    order: "3fffffffffffffffffffdf64de1151adbb78f10a7",
    cofactor: 2,
};

pub(super) const C2PNB163V3: Constants = Constants {
    field: &F163_8,
    a: "7a526c63d3e25a256a007699f5447e32ae456b50e",
    b: "3f7061798eb99e238fd6f1bf95b48feeb4854252b",
    x: "2f9f87b7c574d0bdecf8a22e6524775f98cdebdcb",
    y: "5b935590c155e17ea48eb3ff3718b893df59a05d0",
    order: "3fffffffffffffffffffe1aee140f110aff961309",
    cofactor: 2,
};

pub(super) const C2PNB176V1: Constants = Constants {
    field: &F176_43,
    a: "e4e6db2995065c407d9d39b8d0967b96704ba8e9c90b",
    b: "5dda470abe6414de8ec133ae28e9bbd7fcec0ae0fff2",
    x: "8d16c2866798b600f9f08bb4a8e860f3298ce04a5798",
    y: "6fa4539c2dadddd6bab5167d61b436e1d92bb16a562c",
    order: "10092537397eca4f6145799d62b0a19ce06fe26ad",
    cofactor: 65390,
};

pub(super) const C2TNB191V1: Constants = Constants {
    field: &F191_9,
    a: "2866537b676752636a68f56554e12640276b649ef7526267",
    b: "2e45ef571f00786f67b0081b9495a3d95462f5de0aa185ec",
    x: "36b3daf8a23206f9c4f299d7b21a9c369137f2c84ae1aa0d",
    y: "765be73433b3f95e332932e70ea245ca2418ea0ef98018fb",
    order: "40000000000000000000000004a20e90c39067c893bbb9a5",
    cofactor: 2,
};

pub(super) const C2TNB191V2: Constants = Constants {
    field: &F191_9,
    a: "401028774d7777c7b7666d1366ea432071274f89ff01e718",
    b: "620048d28bcbd03b6249c99182b7c8cd19700c362c46a01",
    x: "3809b2b7cc1b28cc5a87926aad83fd28789e81e2c9e3bf10",
    y: "17434386626d14f3dbf01760d9213a3e1cf37aec437d668a",
    order: "20000000000000000000000050508cb89f652824e06b8173",
    cofactor: 4,
};

pub(super) const C2TNB191V3: Constants = Constants {
    field: &F191_9,
    a: "6c01074756099122221056911c77d77e77a777e7e7e77fcb",
    b: "71fe1af926cf847989efef8db459f66394d90f32ad3f15e8",
    x: "375d4ce24fde434489de8746e71786015009e66e38a926dd",
    y: "545a39176196575d985999366e6ad34ce0a77cd7127b06be",
    order: "155555555555555555555555610c0b196812bfb6288a3ea3",
    cofactor: 6,
};

pub(super) const C2PNB208W1: Constants = Constants {
    field: &F208_83,
    a: "0",
    b: "c8619ed45a62e6212e1160349e2bfa844439fafc2a3fd1638f9e",
    x: "89fdfbe4abe193df9559ecf07ac0ce78554e2784eb8c1ed1a57a",
    y: "f55b51a06e78e9ac38a035ff520d8b01781beb1a6bb08617de3",
    order: "101baf95c9723c57b6c21da2eff2d5ed588bdd5717e212f9d",
    cofactor: 65096,
};

pub(super) const C2TNB239V1: Constants = Constants {
    field: &F239_36,
    a: "32010857077c5431123a46b808906756f543423e8d27877578125778ac76",
    b: "790408f2eedaf392b012edefb3392f30f4327c0ca3f31fc383c422aa8c16",
    x: "57927098fa932e7c0a96d3fd5b706ef7e5f5c156e16b7e7c86038552e91d",
    y: "61d8ee5077c33fecf6f1a16b268de469c3c7744ea9a971649fc7a9616305",
    order: "2000000000000000000000000000000f4d42ffe1492a4993f1cad666e447",
    cofactor: 4,
};

pub(super) const C2TNB239V2: Constants = Constants {
    field: &F239_36,
    a: "4230017757a767fae42398569b746325d45313af0766266479b75654e65f",
    b: "5037ea654196cff0cd82b2c14a2fcf2e3ff8775285b545722f03eacdb74b",
    x: "28f9d04e900069c8dc47a08534fe76d2b900b7d7ef31f5709f200c4ca205",
    y: "5667334c45aff3b5a03bad9dd75e2c71a99362567d5453f7fa6e227ec833",
    order: "1555555555555555555555555555553c6f2885259c31e3fcdf154624522d",
    cofactor: 6,
};

pub(super) const C2TNB239V3: Constants = Constants {
    field: &F239_36,
    a: "1238774666a67766d6676f778e676b66999176666e687666d8766c66a9f",
    b: "6a941977ba9f6a435199acfc51067ed587f519c5ecb541b8e44111de1d40",
    x: "70f6e9d04d289c4e89913ce3530bfde903977d42b146d539bf1bde4e9c92",
    y: "2e5a0eaf6e5e1305b9004dce5c0ed7fe59a35608f33837c816d80b79f461",
    order: "cccccccccccccccccccccccccccccac4912d2d9df903ef9888b8a0e4cff",
    cofactor: 10,
};

pub(super) const C2PNB272W1: Constants = Constants {
    field: &F272_56,
    a: "91a091f03b5fba4ab2ccf49c4edd220fb028712d42be752b2c40094dbacdb586fb20",
    b: "7167efc92bb2e3ce7c8aaaff34e12a9c557003d7c73a6faf003f99f6cc8482e540f7",
    x: "6108babb2ceebcf787058a056cbe0cfe622d7723a289e08a07ae13ef0d10d171dd8d",
    y: "10c7695716851eef6ba7f6872e6142fbd241b830ff5efcaceccab05e02005dde9d23",
    order: "100faf51354e0e39e4892df6e319c72c8161603fa45aa7b998a167b8f1e629521",
    cofactor: 65286,
};

pub(super) const C2PNB304W1: Constants = Constants {
    field: &F304_11,
    a: "fd0d693149a118f651e6dce6802085377e5f882d1b510b44160074c1288078365a0396c8e681",
    b: "bddb97e555a50a908e43b01c798ea5daa6788f1ea2794efcf57166b8c14039601e55827340be",
    x: "197b07845e9be2d96adb0f5f3c7f2cffbd7a3eb8b6fec35c7fd67f26ddf6285a644f740a2614",
    y: "e19fbeb76e0da171517ecf401b50289bf014103288527a9b416a105e80260b549fdc1b92c03b",
    order: "101d556572aabac800101d556572aabac8001022d5c91dd173f8fb561da6899164443051d",
    cofactor: 65070,
};

pub(super) const C2TNB359V1: Constants = Constants {
    field: &F359_68,
    a: "5667676a654b20754f356ea92017d946567c46675556f19556a04616b567d223a5e05656\
        fb549016a96656a557",
    b: "2472e2d0197c49363f1fe7f5b6db075d52b6947d135d8ca445805d39bc34562608968774\
        2b6329e70680231988",
    x: "3c258ef3047767e7ede0f1fdaa79daee3841366a132e163aced4ed2401df9c6bdcde98e8\
        e707c07a2239b1b097",
    y: "53d7e08529547048121e9c95f3791dd804963948f34fae7bf44ea82365dc7868fe57e4ae\
        2de211305a407104bd",
    order: "1af286bca1af286bca1af286bca1af286bca1af286bc9fb8f6b85c556892c20a7eb964fe\
        7719e74f490758d3b",
    cofactor: 76,
};

pub(super) const C2PNB368W1: Constants = Constants {
    field: &F368_85,
    a: "e0d2ee25095206f5e2a4f9ed229f1f256e79a0e2b455970d8d0d865bd94778c576d62f0a\
        b7519ccd2a1a906ae30d",
    b: "fc1217d4320a90452c760a58edcd30c8dd069b3c34453837a34ed50cb54917e1c2112d84\
        d164f444f8f74786046a",
    x: "1085e2755381dccce3c1557afa10c2f0c0c2825646c5b34a394cbcfa8bc16b22e7e789e9\
        27be216f02e1fb136a5f",
    y: "7b3eb1bddcba62d5d8b2059b525797fc73822c59059c623a45ff3843cee8f87cd1855ada\
        a81e2a0750b80fda2310",
    order: "10090512da9af72b08349d98a5dd4c7b0532eca51ce03e2d10f3b7ac579bd87e909ae40a\
        6f131e9cfce5bd967",
    cofactor: 65392,
};

pub(super) const C2TNB431R1: Constants = Constants {
    field: &F431_120,
    a: "1a827ef00dd6fc0e234caf046c6a5d8a85395b236cc4ad2cf32a0cadbdc9ddf620b0eb99\
        06d0957f6c6feacd615468df104de296cd8f",
    b: "10d9b4a3d9047d8b154359abfb1b7f5485b04ceb868237ddc9deda982a679a5a919b626d\
        4e50a8dd731b107a9962381fb5d807bf2618",
    x: "120fc05d3c67a99de161d2f4092622feca701be4f50f4758714e8a87bbf2a658ef8c21e7\
        c5efe965361f6c2999c0c247b0dbd70ce6b7",
    y: "20d0af8903a96f8d5fa2c255745d3c451b302c9346d9b7e485e7bce41f6b591f3e8f6add\
        cbb0bc4c2f947a7de1a89b625d6a598b3760",
    order: "340340340340340340340340340340340340340340340340340340323c313fab50589703\
        b5ec68d3587fec60d161cc149c1ad4a91",
    cofactor: 10080,
};

pub(super) const WTLS1: Constants = Constants {
    field: &F113_9,
    a: "1",
    b: "1",
    x: "1667979a40ba497e5d5c270780617",
    y: "f44b4af1ecc2630e08785cebcc15",
    order: "fffffffffffffffdbf91af6dea73",
    cofactor: 2,
};

pub(super) const DSTU163: Constants = Constants {
    field: &F163_7,
    a: "1",
    b: "5ff6108462a2dc8210ab403925e638a19c1455d21",
    x: "2e2f85f5dd74ce983a5c4237229daf8a3f35823be",
    y: "3826f008a8c51d7b95284d9d03ff0e00ce2cd723a",
    order: "400000000000000000002bec12be2262d39bcf14d",
    cofactor: 2,
};

pub(super) const DSTU167: Constants = Constants {
    field: &F167_6,
    a: "1",
    b: "6ee3ceeb230811759f20518a0930f1a4315a827dac",
    x: "7a1f6653786a68192803910a3d30b2a2018b21cd54",
    y: "5f49eb26781c0ec6b8909156d98ed435e45fd59918",
    order: "3fffffffffffffffffffffb12ebcc7d7f29ff7701f",
    cofactor: 2,
};

pub(super) const DSTU173: Constants = Constants {
    field: &F173_10,
    a: "0",
    b: "108576c80499db2fc16eddf6853bbb278f6b6fb437d9",
    x: "4d41a619bcc6eadf0448fa22fad567a9181d37389ca",
    y: "10b51cc12849b234c75e6dd2028bf7ff5c1ce0d991a1",
    order: "800000000000000000000189b4e67606e3825bb2831",
    cofactor: 4,
};

pub(super) const DSTU179: Constants = Constants {
    field: &F179_4,
    a: "1",
    b: "4a6e0856526436f2f88dd07a341e32d04184572beb710",
    x: "6ba06fe51464b2bd26dc57f48819ba9954667022c7d03",
    y: "25fbc363582dcec065080ca8287aaff09788a66dc3a9e",
    order: "3ffffffffffffffffffffffb981960435fe5ab64236ef",
    cofactor: 2,
};

pub(super) const DSTU191: Constants = Constants {
    field: &F191_9,
    a: "1",
    b: "7bc86e2102902ec4d5890e8b6b4981ff27e0482750fefc03",
    x: "714114b762f2ff4a7912a6d2ac58b9b5c2fcfe76daeb7129",
    y: "29c41e568b77c617efe5902f11db96fa9613cd8d03db08da",
    order: "40000000000000000000000069a779cac1dabc6788f7474f",
    cofactor: 2,
};

pub(super) const DSTU233: Constants = Constants {
    field: &F233_9,
    a: "1",
    b: "6973b15095675534c7cf7e64a21bd54ef5dd3b8a0326aa936ece454d2c",
    x: "3fcda526b6cdf83ba1118df35b3c31761d3545f32728d003eeb25efe96",
    y: "9ca8b57a934c54deeda9e54a7bbad95e3b2e91c54d32be0b9df96d8d35",
    order: "1000000000000000000000000000013e974e72f8a6922031d2603cfe0d7",
    cofactor: 2,
};

pub(super) const DSTU257: Constants = Constants {
    field: &F257_12,
    a: "0",
    b: "1cef494720115657e18f938d7a7942394ff9425c1458c57861f9eea6adbe3be10",
    x: "2a29ef207d0e9b6c55cd260b306c7e007ac491ca1b10c62334a9e8dcd8d20fb7",
    y: "10686d41ff744d4449fccf6d8eea03102e6812c93a9d60b978b702cf156d814ef",
    order: "800000000000000000000000000000006759213af182e987d3e17714907d470d",
    cofactor: 4,
};

pub(super) const DSTU307: Constants = Constants {
    field: &F307_8,
    a: "1",
    b: "393c7f7d53666b5054b5e6c6d3de94f4296c0c599e2e2e241050df18b6090bdc90186904968bb",
    x: "216ee8b189d291a0224984c1e92f1d16bf75ccd825a087a239b276d3167743c52c02d6e7232aa",
    y: "5d9306bacd22b7faeb09d2e049c6e2866c5d1677762a8f2f2dc9a11c7f7be8340ab2237c7f2a0",
    order: "3ffffffffffffffffffffffffffffffffffffffc079c2f3825da70d390fbba588d4604022b7b7",
    cofactor: 2,
};

pub(super) const DSTU367: Constants = Constants {
    field: &F367_21,
    a: "1",
    b: "43fc8ad242b0b7a6f3d1627ad5654447556b47bf6aa4a64b0c2afe42cadab8f93d92394c79a79755437b56995136",
    x: "324a6eddd512f08c49a99ae0d3f961197a76413e7be81a400ca681e09639b5fe12e59a109f78bf4a373541b3b9a1",
    y: "1ab597a5b4477f59e39539007c7f977d1a567b92b043a49c6b61984c3fe3481aaf454cd41ba1f051626442b3c10",
    order: "40000000000000000000000000000000000000000000009c300b75a3fa824f22428fd28ce8812245ef44049b2d49",
    cofactor: 2,
};

pub(super) const DSTU431: Constants = Constants {
    field: &F431_5,
    a: "1",
    b: "3ce10490f6a708fc26dfe8c3d27c4f94e690134d5bff988d8d28aaeaede975936c66bac536b18ae2dc312ca493117daa469c640caf3",
    x: "1a62ba79d98133a16bbae7ed9a8e03c32e0824d57aef72f88986874e5aae49c27bed49a2a95058068426c2171e99fd3b43c5947c857d",
    y: "70b5e1e14031c1f70bbefe96bdde66f451754b4ca5f48da241f331aa396b8d1839a855c1769b1ea14ba53308b5e2723724e090e02db9",
    order: "3fffffffffffffffffffffffffffffffffffffffffffffffffffffba3175458009a8c0a724f02f81aa8a1fcbaf80d90c7a95110504cf",
    cofactor: 2,
};

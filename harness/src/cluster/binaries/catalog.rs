//! The conda-forge packages that we run, pinned by SHA-256. All are for linux-64.

use semver::Version;

pub struct Package {
    pub file: &'static str,
    pub sha256: &'static str,
}

pub struct Release {
    pub version: Version,
    pub server: Package,
    pub client: Package,
}

pub const ETCD: Package = Package {
    file: "etcd-3.4.16-ha8f183a_0.tar.bz2",
    sha256: "0ecaf7feef2caa0eb0d9f7fb5054c40a54d269167020ec870f8697617361e8a4",
};

pub const KIND: Package = Package {
    file: "kubernetes-kind-0.31.0-ha770c72_0.conda",
    sha256: "141b8dc353e84caa5e2d5bcf7ab82f72b984c0f2cd71cb7ba153376843b9a914",
};

/// Oldest first. The last is the default.
pub static RELEASES: [Release; 8] = [
    Release {
        version: Version::new(1, 24, 3),
        server: Package {
            file: "kubernetes-server-1.24.3-h889fc20_0.tar.bz2",
            sha256: "f4cdd0e63210d630d5d5e1591039154c4f178c6543edb4d14e904298e3a6294d",
        },
        client: Package {
            file: "kubernetes-client-1.24.3-h889fc20_0.tar.bz2",
            sha256: "6614135bec4d21c1c8749774345b15cda1c3ec8bb0e54eed15880d674e21d067",
        },
    },
    Release {
        version: Version::new(1, 25, 3),
        server: Package {
            file: "kubernetes-server-1.25.3-h449c3f6_0.conda",
            sha256: "3b8410040ff355d871ce90bcbccc6fba8482d097411da99a73d7bfb7e13bf264",
        },
        client: Package {
            file: "kubernetes-client-1.25.3-h449c3f6_0.conda",
            sha256: "b6baddbf7fe6e53e71cf8998d225fa8e6d187b60dc0e466d34fbfe876aec9a5c",
        },
    },
    Release {
        version: Version::new(1, 29, 4),
        server: Package {
            file: "kubernetes-server-1.29.4-hca7a7c1_0.conda",
            sha256: "5faca8d0481bde579f00d1fda0b4a97e0b33f36526a9ea1188a75a0fbfe381d3",
        },
        client: Package {
            file: "kubernetes-client-1.29.4-hca7a7c1_0.conda",
            sha256: "ca4a46621883ace084fc4ce3ccc36850f15f0e860b1e997f04aa88b3aeb664c9",
        },
    },
    Release {
        version: Version::new(1, 30, 3),
        server: Package {
            file: "kubernetes-server-1.30.3-haa56f51_0.conda",
            sha256: "f56586392571c56af013cdf364167ae8dc7d7ab93acc06bab90d5133f62a60f6",
        },
        client: Package {
            file: "kubernetes-client-1.30.3-haa56f51_0.conda",
            sha256: "88b0ac855600f255ae60a4c58a11ceee2258e520e3f9d2a90dead86ffe89f1a5",
        },
    },
    Release {
        version: Version::new(1, 31, 4),
        server: Package {
            file: "kubernetes-server-1.31.4-h6d84b8b_0.conda",
            sha256: "ff4ff75dcfa1b8642d89129c31eca5b10898364553d1e4a8815766a5e8a636f8",
        },
        client: Package {
            file: "kubernetes-client-1.31.4-h6d84b8b_0.conda",
            sha256: "88cc0f8eec6115f9139d5d30ebad3f3e1c67480bb327ace3e45e1853258b5a56",
        },
    },
    Release {
        version: Version::new(1, 32, 3),
        server: Package {
            file: "kubernetes-server-1.32.3-h6d84b8b_0.conda",
            sha256: "2eef4c59ad4505b7b42c3e5aff72bb62fffa1d1c58f8ed8c90a339ff5f58cf6d",
        },
        client: Package {
            file: "kubernetes-client-1.32.3-h6d84b8b_0.conda",
            sha256: "387729132844fb0c71fce73adeb1502a05d52b1ec94299d3794b7d842e96cc0c",
        },
    },
    Release {
        version: Version::new(1, 33, 4),
        server: Package {
            file: "kubernetes-server-1.33.4-hc050d84_0.conda",
            sha256: "a961963d4f91b4763933e3ca79fe67572a9a3a3826b1dfea4e159d0aca2f4cb9",
        },
        client: Package {
            file: "kubernetes-client-1.33.4-hc050d84_0.conda",
            sha256: "70e226ee1a834aa3d9d7010cdeebc5f51f52b0c370fb34e62a8ff1c8b4af32a1",
        },
    },
    Release {
        version: Version::new(1, 34, 3),
        server: Package {
            file: "kubernetes-server-1.34.3-h6950dcc_0.conda",
            sha256: "631a0431adb3dde7c9599b4dc0f8b8b2c53d2c7bb3b1dc558f66adef0024c907",
        },
        client: Package {
            file: "kubernetes-client-1.34.3-h6950dcc_0.conda",
            sha256: "1d64241b9bc5bd6513094543b98e19ce80918b9df392cee6e001aebaafadcc8e",
        },
    },
];

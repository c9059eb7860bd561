package web

import (
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/md5"
	"crypto/rand"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"crypto/subtle"
	"encoding/binary"
	"hash"
	"maps"
	"math/big"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/engine/bridge"
)

var algorithms = sync.OnceValue(func() map[string]func() hash.Hash {
	return map[string]func() hash.Hash{
		"md5": md5.New, "sha1": sha1.New, "sha224": sha256.New224, "sha256": sha256.New,
		"sha384": sha512.New384, "sha512": sha512.New, "sha512-224": sha512.New512_224, "sha512-256": sha512.New512_256,
		"sha3-224": func() hash.Hash { return sha3.New224() },
		"sha3-256": func() hash.Hash { return sha3.New256() },
		"sha3-384": func() hash.Hash { return sha3.New384() },
		"sha3-512": func() hash.Hash { return sha3.New512() },
	}
})

func algorithmNames(any) []string {
	return slices.Sorted(maps.Keys(algorithms()))
}

// algorithmName returns our name for one of OpenSSL's spellings, such as RSA-SHA256 or SHA-512/256, or "" for none.
func algorithmName(spelling string) string {
	name := strings.NewReplacer("rsa-", "", "sha2-", "sha", "sha-", "sha", "/", "-").Replace(strings.ToLower(spelling))
	if algorithms()[name] == nil {
		return ""
	}
	return name
}

type digestRequest struct {
	Algorithm string
	Data      []byte
	// Key, even an empty one, asks for an HMAC.
	Key *[]byte
}

func digest(request digestRequest) []byte {
	newHash := algorithms()[request.Algorithm]
	state := newHash()
	if request.Key != nil {
		state = hmac.New(newHash, *request.Key)
	}
	state.Write(request.Data)
	return state.Sum(nil)
}

type deriveRequest struct {
	Algorithm          string
	Secret, Salt, Info []byte
	Iterations, Length int
}

// derivePBKDF2 follows RFC 8018, section 5.2, as crypto/pbkdf2 cannot be stopped.
func (interrupted Interrupted) derivePBKDF2(request deriveRequest) ([]byte, error) {
	if request.Length > maxOutput {
		return nil, outputTooLarge(maxOutput)
	}
	mac := hmac.New(algorithms()[request.Algorithm], request.Secret)
	key := []byte{}
	for number := uint32(1); len(key) < request.Length; number++ {
		block, round := make([]byte, mac.Size()), binary.BigEndian.AppendUint32(slices.Clone(request.Salt), number)
		for range request.Iterations {
			if interrupted() {
				return nil, errInterrupted
			}
			mac.Reset()
			mac.Write(round)
			round = mac.Sum(round[:0])
			subtle.XORBytes(block, block, round)
		}
		key = append(key, block...)
	}
	return key[:request.Length], nil
}

func deriveHKDF(request deriveRequest) ([]byte, error) {
	key, err := hkdf.Key(algorithms()[request.Algorithm], request.Secret, request.Salt, string(request.Info), request.Length)
	if err != nil {
		return nil, &bridge.Error{Name: "RangeError", Code: "ERR_CRYPTO_INVALID_KEYLEN", Message: "Invalid key length"}
	}
	return key, nil
}

func equalInConstantTime(pair [2][]byte) bool {
	return subtle.ConstantTimeCompare(pair[0], pair[1]) == 1
}

func randomBytes(count uint32) []byte {
	data := make([]byte, count)
	_, _ = rand.Read(data)
	return data
}

func randomBelow(limit int64) (*big.Int, error) {
	return rand.Int(rand.Reader, big.NewInt(limit))
}

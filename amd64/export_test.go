package amd64

var Decode = decode

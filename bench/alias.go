package main

var aliasRows []row

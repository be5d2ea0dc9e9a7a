package main

var poolRows []row

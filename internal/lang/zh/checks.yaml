# Words that single checks need.
# Each list has groups of phrases, parted by commas. The group "-" holds look-alikes. The Go variable of the same name says what it is for.

technical:
  any: 代码, 接口, 脚本, 模板, 示例, 报文, 参数

dangling:
  any: 以及, 或者, 因为, 并且

---@meta
-- Helpers for lists, in rules and scripts alike.

---@class ListLibrary
---@field filter fun(list: any[], test: fun(entry: any): any): any[]
---@field find fun(list: any[], test: fun(entry: any): any): any
---@field contains fun(list: any[], value: any): boolean
---@field pluck fun(list: any[], key: any): any[] # That key of each entry.
---@field best fun(list: any[], score: fun(entry: any): number): any, number # The earliest entry with the highest score, and that score.
lists = {}

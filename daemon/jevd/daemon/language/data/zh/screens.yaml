# The words by which a target understands a screen. The English file explains each list.

same_letters: 剛刚 敗败

busy: [加载中, 载入中, 读取中, 保存中, 储存中, 提交中, 正在加载, 正在载入, 正在保存, 正在储存, 正在提交, 请稍候, 请稍等]
screen_busy_openings: [请稍候, 请稍等]
screen_ongoing_endings: [中]
# Chinese also shows it before the verb.
screen_ongoing_openings: [正在]

screen_error_words: [必填, 必选, 无效, 错误, 有误, 失败, 请输入, 请填写, 请选择, 不能, 不正确, 太短, 太长, 过短, 过长, 已存在]

screen_refusals: [无法, 未能, 没能]
screen_failures: [失败, 错误, 出错, 异常, 不能, 不成功, 拒绝, 超时]
screen_negations: [未, 不, 没, 没有]
screen_nothings: [没有, 没, 未能, 无一, 无任何, 暂无, "0"]
screen_joints: [并, 并且, 所以, 已]
screen_successes: [成功, 完成, 保存, 储存, 发送, 提交, 支付, 添加, 创建, 更新, 删除, 上传, 导入, 发布, 复制, 登录, 欢迎, 谢谢]
screen_askings: [请输入, 请选择, 请填写, 必填]
screen_complaints: [必填, 必须, 无效, 有误, 不正确, 已存在, 不足, 过期, 锁定, 为空, 太短, 太长, 至少, 重试, 请]
screen_causes: [因为, 由于, 但]
screen_announcements: [结果, 匹配, 找到, 共, 已选, 页]
screen_breakdowns: [出错了, 服务器错误, 服务器内部错误, 系统错误, 系统异常, 网络错误, 网络异常, 服务不可用, 页面不存在, 加载失败, 无法加载,
  开小差, 系统繁忙, 服务器繁忙, 服务异常, 稍后再试, 稍后重试]
screen_empties: [无法找到任何, 未能找到任何]
screen_retries: [重试, 再试一次, 重新加载, 重新载入]

screen_label_asides: [选填, 可选, 必填]
screen_cautions: [无法撤销, 不可撤销, 无法恢复, 不可恢复, 不可逆, 将被删除, 将永久, 危险操作, 确定要]
screen_prompts: [请, 选择, 未, 无, 不限, 全部, 所有, 搜索, 搜寻]

screen_moments: [刚刚]
screen_time_units: [毫秒, 秒, 秒钟, 分钟, 小时]
screen_time_ago: [前]

screen_flutter_back: [返回]
screen_flutter_dismiss: [关闭]
screen_flutter_overlays:
  menu: [弹出菜单, 弹出式选单]
  dialog: [提醒, 警报, 对话框, 对话方块]
  sheet: [底部动作条, 纱罩]
  drawer: [导航菜单, 导览选单]
